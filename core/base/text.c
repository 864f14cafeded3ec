#include "base/text.h"

#include "base/utf8.h"
#include <errno.h>
#include <iconv.h>
#include <string.h>

enum {
    BLOCK = BYTES_PADDING, /* scanned at once, so the last block ends in the padding */
    /* A file with more bytes than this outside ASCII is taken to be binary. */
    MAX_NON_ASCII_BYTES = 32 << 20,
    SLICE = 1 << 18, /* bytes converted between checks for cancellation */
    DOS_END_OF_FILE = 0x1A,
    BYTE_ORDER_MARK = 0xFEFF
};

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

static bool open_converter(const char *encoding, iconv_t *converter)
{
    *converter = iconv_open("UTF-8", encoding);
    return (intptr_t)*converter != -1;
}

/* ---- UTF-16 and UTF-32 ---- */

typedef struct WideEncoding {
    const char *name; /* as iconv knows it */
    unsigned width;
    bool big_endian;
} WideEncoding;

static uint32_t unit_at(const unsigned char *from, WideEncoding encoding)
{
    uint32_t unit = 0;
    for (unsigned i = 0; i < encoding.width; i++)
        unit = unit << 8 | from[encoding.big_endian ? i : encoding.width - 1 - i];
    return unit;
}

/* Goes by the byte order mark or, without one, by the zeros between the first few letters. */
static bool find_wide_encoding(const Bytes *bytes, WideEncoding *found)
{
    static const WideEncoding encodings[] = {{"UTF-32LE", 4, false},
                                             {"UTF-32BE", 4, true},
                                             {"UTF-16LE", 2, false},
                                             {"UTF-16BE", 2, true}};
    const unsigned char *data = (const unsigned char *)bytes->data;
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        *found = encodings[i];
        bool latin = bytes->size >= 2 * (size_t)found->width;
        for (size_t at = 0; latin && at < bytes->size && at < 16; at += found->width) {
            const uint32_t unit = unit_at(data + at, *found);
            latin = (unit >= '\t' && unit < 0x7F) || (unit >= 0xA0 && unit < 0xFF);
        }
        if (latin || (bytes->size >= found->width && unit_at(data, *found) == BYTE_ORDER_MARK))
            return true;
    }
    return false;
}

/* Returns the end of the output, or NULL if cancelled. An invalid unit becomes U+FFFD. */
static char *convert_units(iconv_t converter, unsigned width, const Bytes *bytes, char *to,
                           const Task *task)
{
    char *from = bytes->data;
    size_t left = bytes->size;
    while (left > 0) {
        if (task_cancelled(task))
            return NULL;
        size_t room = SLICE;
        if (iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG) {
            to = stpcpy(to, REPLACEMENT_CHARACTER);
            from += width;
            left -= width;
        }
    }
    return to;
}

static XgStatus wide_to_utf8(const char *name, Bytes *bytes, WideEncoding encoding, Task *task)
{
    if (bytes->size % encoding.width != 0)
        return task_fail_at(task, name, 0, "the UTF-%u text is truncated", encoding.width * 8);
    iconv_t converter;
    if (!open_converter(encoding.name, &converter))
        return task_fail_at(task, name, 0, "this system cannot convert %s text", encoding.name);
    Bytes result = {0};
    const bool has_room = bytes_resize(&result, bytes->size + bytes->size / 2 + SLICE);
    const char *end =
        has_room ? convert_units(converter, encoding.width, bytes, result.data, task) : NULL;
    iconv_close(converter);
    if (!end) {
        bytes_free(&result);
        return has_room ? XG_CANCELLED : task_out_of_memory(task);
    }
    bytes_resize(&result, (size_t)(end - result.data));
    bytes_free(bytes);
    *bytes = result;
    return XG_OK;
}

/* ---- UTF-8, with Windows-1252 (a superset of Latin-1) wherever it is not valid ---- */

/* The UTF-8 for each byte from 0x80 on. */
typedef struct CodePage {
    char characters[128][4];
} CodePage;

static void load_code_page(CodePage *page)
{
    iconv_t converter;
    const bool opened = open_converter("WINDOWS-1252", &converter);
    *page = (CodePage){0};
    for (unsigned i = 0; i < 128; i++) {
        char byte = (char)(0x80 + i), *from = &byte, *to = page->characters[i];
        size_t left = 1, room = sizeof page->characters[i] - 1;
        if (!opened || iconv(converter, &from, &left, &to, &room) == (size_t)-1)
            memcpy(page->characters[i], REPLACEMENT_CHARACTER, sizeof REPLACEMENT_CHARACTER);
    }
    if (opened)
        iconv_close(converter);
}

/* The ASCII for what editors and web pages put in place of blanks and line ends, or NULL. */
static const char *plain_form(uint32_t code)
{
    if (code == BYTE_ORDER_MARK || code == 0xAD || code == 0x200B || code == 0x200E ||
        code == 0x2060)
        return "";
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000)
        return " ";
    return code == 0x85 || code == 0x2028 || code == 0x2029 ? "\n" : NULL;
}

/* Copies one character that is not ASCII, and returns the end of the output. */
static unsigned char *copy_character(const CodePage *page, const unsigned char **cursor,
                                     unsigned char *to)
{
    const char *character = (const char *)*cursor;
    uint32_t code = 0;
    size_t length = utf8_decode(character, &code);
    if (length > 0) {
        *cursor += length;
    } else {
        character = page->characters[*(*cursor)++ - 0x80];
        length = utf8_decode(character, &code);
    }
    const char *plain = plain_form(code);
    return plain ? mempcpy(to, plain, strlen(plain)) : mempcpy(to, character, length);
}

/* Skips a line end that starts with CR. CR CR LF, from converting to DOS twice, counts as one. */
static const unsigned char *skip_line_end(const unsigned char *from)
{
    return from + (from[1] == '\n' ? 2 : from[1] == '\r' && from[2] == '\n' ? 3 : 1);
}

/* Whether these eight bytes are all ASCII, and none is CR. */
static bool is_plain_word(uint64_t word)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    return ((word | ((word ^ ones * '\r') - ones)) & ones * 0x80) == 0;
}

/* Converts up to `stop` or just past it. `to` may be the input, if that is all ASCII. */
static unsigned char *convert(const CodePage *page, const unsigned char **cursor,
                              const unsigned char *stop, unsigned char *to)
{
    const unsigned char *from = *cursor;
    while (from < stop) {
        for (uint64_t word; stop - from > 8; from += 8, to += 8) {
            memcpy(&word, from, sizeof word);
            if (!is_plain_word(word))
                break;
            memcpy(to, &word, sizeof word);
        }
        while (from < stop && *from < 0x80 && *from != '\r')
            *to++ = *from++;
        if (from < stop && *from == '\r') {
            from = skip_line_end(from);
            *to++ = '\n';
        } else if (from < stop) {
            to = copy_character(page, &from, to);
        }
    }
    *cursor = from;
    return to;
}

static size_t count_non_ascii(const Bytes *bytes)
{
    const unsigned char *data = (const unsigned char *)bytes->data;
    size_t count = 0;
    for (size_t at = 0; at < bytes->size; at += BLOCK) {
        unsigned char in_block = 0;
        for (size_t i = 0; i < BLOCK; i++)
            in_block = (unsigned char)(in_block + (data[at + i] >> 7));
        count += in_block;
    }
    return count;
}

static XgStatus make_plain(Bytes *bytes, size_t non_ascii, Task *task)
{
    Bytes larger = {0};
    if (non_ascii > 0 && !bytes_resize(&larger, bytes->size + 2 * non_ascii))
        return task_out_of_memory(task);
    CodePage page;
    if (non_ascii > 0)
        load_code_page(&page);
    const unsigned char *from = (const unsigned char *)bytes->data;
    const unsigned char *end = from + bytes->size;
    unsigned char *to = (unsigned char *)(non_ascii > 0 ? larger.data : bytes->data);
    while (from < end && !task_cancelled(task))
        to = convert(&page, &from, end - from > SLICE ? from + SLICE : end, to);
    const XgStatus status = from < end ? XG_CANCELLED : XG_OK;
    if (non_ascii > 0) {
        bytes_free(bytes);
        *bytes = larger;
    }
    bytes_resize(bytes, (size_t)((char *)to - bytes->data));
    return status;
}

/* A C string's terminator may come along through the clipboard, and DOS has an end mark. */
static void drop_end_marks(Bytes *bytes)
{
    size_t size = bytes->size;
    if (size > 0 && bytes->data[size - 1] == '\0')
        size--;
    while (size > 0 && bytes->data[size - 1] == DOS_END_OF_FILE)
        size--;
    if (size < bytes->size)
        bytes_resize(bytes, size);
}

bool text_is_binary(const Bytes *bytes)
{
    WideEncoding encoding;
    return bytes->size > 1 && memchr(bytes->data, 0, bytes->size - 1) &&
           !find_wide_encoding(bytes, &encoding);
}

XgStatus text_normalize(const char *name, Bytes *bytes, Task *task)
{
    WideEncoding encoding;
    if (bytes->size == 0)
        return XG_OK;
    if (find_wide_encoding(bytes, &encoding)) {
        const XgStatus status = wide_to_utf8(name, bytes, encoding, task);
        if (status != XG_OK)
            return status;
    }
    drop_end_marks(bytes);
    const size_t non_ascii = count_non_ascii(bytes);
    if (non_ascii > MAX_NON_ASCII_BYTES || memchr(bytes->data, 0, bytes->size))
        return task_fail_at(task, name, 0, "this is binary data, not text");
    if (non_ascii == 0 && !memchr(bytes->data, '\r', bytes->size))
        return XG_OK;
    return make_plain(bytes, non_ascii, task);
}
