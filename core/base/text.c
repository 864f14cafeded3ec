#include "base/text.h"

#include <string.h>

enum {
    BLOCK = BYTES_PADDING, /* scanned at once, so the last block ends in the padding */
    /* More bytes than this outside ASCII are no comment, and would take long to convert. */
    MAX_FOREIGN_BYTES = 32 << 20,
    SLICE = 1 << 18, /* bytes between looks at the task */
    DOS_END_OF_FILE = 0x1A,
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT = 0xFFFD
};

static unsigned char *put_utf8(unsigned char *to, uint32_t code)
{
    if (code < 0x80) {
        *to++ = (unsigned char)code;
        return to;
    }
    unsigned tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *to++ = (unsigned char)(0xFF80U >> tail | code >> 6 * tail);
    while (tail-- > 0)
        *to++ = (unsigned char)(0x80 | (code >> 6 * tail & 0x3F));
    return to;
}

static bool is_character(uint32_t code)
{
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

/* ---- UTF-16 and UTF-32 ---- */

typedef struct WideEncoding {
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
    static const WideEncoding encodings[] = {{4, false}, {4, true}, {2, false}, {2, true}};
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

static XgStatus narrow(const char *name, Bytes *bytes, WideEncoding encoding, Task *task)
{
    if (bytes->size % encoding.width != 0)
        return task_fail_at(task, name, 0, "the UTF-%u text is truncated", encoding.width * 8);
    Bytes result = {0};
    if (!bytes_resize(&result, bytes->size + bytes->size / 2))
        return task_out_of_memory(task);
    const unsigned char *from = (const unsigned char *)bytes->data;
    unsigned char *to = (unsigned char *)result.data;
    for (size_t at = 0; at < bytes->size; at += encoding.width) {
        if (at % SLICE == 0 && task_cancelled(task)) {
            bytes_free(&result);
            return XG_CANCELLED;
        }
        uint32_t code = unit_at(from + at, encoding);
        if (code >> 10 == 0xD800 >> 10) {
            const uint32_t low = unit_at(from + at + encoding.width, encoding);
            if (low >> 10 == 0xDC00 >> 10) {
                code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
                at += encoding.width;
            }
        }
        to = put_utf8(to, is_character(code) ? code : REPLACEMENT);
    }
    bytes_resize(&result, (size_t)((char *)to - result.data));
    bytes_free(bytes);
    *bytes = result;
    return XG_OK;
}

/* ---- UTF-8, with Latin-1 wherever it is not valid ---- */

/* Windows fills Latin-1's second range of controls with punctuation. */
static uint32_t from_latin1(unsigned char byte)
{
    static const uint16_t windows[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte < 0xA0 ? windows[byte - 0x80] : byte;
}

/* Takes one character that is not ASCII. */
static uint32_t take_foreign(const unsigned char **cursor)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *from = *cursor;
    const unsigned tail = *from >= 0xF0 ? 3 : *from >= 0xE0 ? 2 : 1;
    bool valid = *from >= 0xC0 && *from < 0xF8;
    uint32_t code = *from & 0x3FU >> tail;
    for (unsigned i = 1; valid && i <= tail; i++) {
        valid = from[i] >> 6 == 2;
        code = code << 6 | (from[i] & 0x3FU);
    }
    valid = valid && code >= smallest[tail] && is_character(code);
    *cursor += valid ? tail + 1 : 1;
    return valid ? code : from_latin1(*from);
}

/* Writes the plain form of what editors and web pages put in place of blanks and line ends. */
static unsigned char *put_plain(unsigned char *to, uint32_t code)
{
    if (code == BYTE_ORDER_MARK || code == 0xAD || code == 0x200B || code == 0x200E ||
        code == 0x2060)
        return to;
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000)
        return put_utf8(to, ' ');
    if (code == 0x85 || code == 0x2028 || code == 0x2029)
        return put_utf8(to, '\n');
    return put_utf8(to, code);
}

/* Takes a line end that starts with CR. CR CR LF is one, converted for DOS twice. */
static const unsigned char *skip_line_end(const unsigned char *from)
{
    return from + (from[1] == '\n' ? 2 : from[1] == '\r' && from[2] == '\n' ? 3 : 1);
}

static bool is_plain_word(uint64_t word)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    return ((word | ((word ^ ones * '\r') - ones)) & ones * 0x80) == 0;
}

/* Converts up to `stop` or just past it. `to` may be the input, if that is all ASCII. */
static unsigned char *convert(const unsigned char **cursor, const unsigned char *stop,
                              unsigned char *to)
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
            to = put_plain(to, take_foreign(&from));
        }
    }
    *cursor = from;
    return to;
}

static size_t count_foreign(const Bytes *bytes)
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

static XgStatus make_plain(Bytes *bytes, size_t foreign, Task *task)
{
    Bytes larger = {0};
    if (foreign > 0 && !bytes_resize(&larger, bytes->size + 2 * foreign))
        return task_out_of_memory(task);
    const unsigned char *from = (const unsigned char *)bytes->data;
    const unsigned char *end = from + bytes->size;
    unsigned char *to = (unsigned char *)(foreign > 0 ? larger.data : bytes->data);
    while (from < end && !task_cancelled(task))
        to = convert(&from, end - from > SLICE ? from + SLICE : end, to);
    const XgStatus status = from < end ? XG_CANCELLED : XG_OK;
    if (foreign > 0) {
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
        const XgStatus status = narrow(name, bytes, encoding, task);
        if (status != XG_OK)
            return status;
    }
    drop_end_marks(bytes);
    const size_t foreign = count_foreign(bytes);
    if (foreign > MAX_FOREIGN_BYTES || memchr(bytes->data, 0, bytes->size))
        return task_fail_at(task, name, 0, "this is binary data, not text");
    if (foreign == 0 && !memchr(bytes->data, '\r', bytes->size))
        return XG_OK;
    return make_plain(bytes, foreign, task);
}
