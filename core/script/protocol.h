/* What the control socket and --send agree on. docs/scripting.md describes the JSON. */
#ifndef CORE_SCRIPT_PROTOCOL_H
#define CORE_SCRIPT_PROTOCOL_H

/* Bytes in a line, with its end. */
enum { CONTROL_MAX_LINE = 64 << 10 };

/* A line that begins so is answered in plain text, which spares --send a JSON parser: a line with
 * any warning, and then the summary. The connection is then closed. */
#define PLAIN_PREFIX "plain:"
/* A failure begins with one of these, and goes on with the exit status that it calls for. */
#define PLAIN_FAILURE "error "
#define JSON_FAILURE "{\"ok\":false,\"status\":"
#define PLAIN_WARNING "warning: "

#endif
