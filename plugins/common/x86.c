/* The code has no branch, so one pass assigns the registers. When none is free, the value that is
 * needed last goes to memory. */
#include "common/x86.h"

#include <stdlib.h>
#include <string.h>

/* ---- Encoding ---- */

/* The opcode map in the high byte: 1 is 0F and 3 is 0F 3A. All take the prefix 66 and W = 1. */
typedef enum Opcode {
    VMOVDQA_LOAD = 0x16F,
    VMOVDQA_STORE = 0x17F,
    VPADDQ = 0x1D4,
    VPSRLQ = 0x173,
    VPCMPEQD = 0x176, /* AVX2 only */
    VPAND = 0x1DB,
    VPANDN = 0x1DF,
    VPOR = 0x1EB,
    VPXOR = 0x1EF,
    VPERMQ = 0x300,    /* AVX2 only */
    VALIGNQ = 0x303,   /* AVX-512 only */
    VPTERNLOGQ = 0x325 /* AVX-512 only */
} Opcode;

enum {
    SQUARE = 7, /* rdi */
    SPILLS = 6, /* rsi */
    MODE_OFFSET = 0x80,
    MODE_REGISTER = 0xC0,
    LONGEST_INSTRUCTION = 10
};

static const uint8_t ENDBR64[] = {0xF3, 0x0F, 0x1E, 0xFA};
static const uint8_t VZEROUPPER_RET[] = {0xC5, 0xF8, 0x77, 0xC3};

typedef struct Code {
    uint8_t *end;
    bool avx512;
} Code;

static void put(Code *code, unsigned byte)
{
    *code->end++ = (uint8_t)byte;
}

/* `reg`, `vvvv` and `rm` are the fields of those names. An unused `vvvv` is 0. */
static void encode(Code *code, Opcode opcode, unsigned mode, unsigned reg, unsigned vvvv,
                   unsigned rm)
{
    const unsigned map = opcode >> 8, extensions = (~reg & 8) << 4 | (~rm & 24) << 2;
    const unsigned second_source = 0x85 | (~vvvv & 15) << 3;
    put(code, code->avx512 ? 0x62 : 0xC4);
    put(code, extensions | (code->avx512 ? ~reg & 16 : 0) | map);
    put(code, second_source);
    if (code->avx512)
        put(code, 0x40 | (~vvvv & 16) >> 1);
    put(code, opcode & 0xFF);
    put(code, mode | (reg & 7) << 3 | (rm & 7));
}

static void between_registers(Code *code, Opcode opcode, unsigned reg, unsigned vvvv, unsigned rm)
{
    encode(code, opcode, MODE_REGISTER, reg, vvvv, rm);
}

static void with_memory(Code *code, Opcode opcode, unsigned reg, unsigned base, unsigned index)
{
    encode(code, opcode, MODE_OFFSET, reg, 0, base);
    for (unsigned shift = 0; shift < 32; shift += 8)
        put(code, index * (code->avx512 ? 64 : 32) >> shift);
}

static void encode_lane_move(Code *code, bool above, unsigned out, unsigned in)
{
    if (code->avx512) {
        between_registers(code, VALIGNQ, out, in, in);
        put(code, above ? 7 : 1);
    } else {
        between_registers(code, VPERMQ, out, 0, in);
        put(code, above ? 0x93 : 0x39);
    }
}

/* The instruction overwrites its first input, so `out` goes first if it is an input at all. */
static void encode_ternary(Code *code, uint8_t table, unsigned out, const unsigned in[3])
{
    static const uint8_t tables[5] = {TABLE_B, TABLE_C, TABLE_A, TABLE_B, TABLE_C};
    const unsigned first = in[1] == out ? 1 : in[2] == out ? 2 : 0;
    if (in[first] != out)
        between_registers(code, VMOVDQA_LOAD, out, 0, in[first]);
    between_registers(code, VPTERNLOGQ, out, in[(first + 1) % 3], in[(first + 2) % 3]);
    put(code, table_compose(table, tables + 2 - first));
}

static void encode_logic(Code *code, uint8_t table, unsigned out, const unsigned in[3])
{
    if (table == (TABLE_A & TABLE_B))
        between_registers(code, VPAND, out, in[0], in[1]);
    else if (table == (TABLE_A | TABLE_B))
        between_registers(code, VPOR, out, in[0], in[1]);
    else if (table == (TABLE_A ^ TABLE_B))
        between_registers(code, VPXOR, out, in[0], in[1]);
    else if (table == (~TABLE_A & TABLE_B))
        between_registers(code, VPANDN, out, in[0], in[1]);
    else
        encode_ternary(code, table, out, in);
}

static void encode_operation(Code *code, const Operation *operation, unsigned out,
                             const unsigned in[3])
{
    switch (operation->kind) {
    case OPERATION_LOAD:
        with_memory(code, VMOVDQA_LOAD, out, SQUARE, operation->detail);
        break;
    case OPERATION_STORE:
        with_memory(code, VMOVDQA_STORE, in[0], SQUARE, operation->detail);
        break;
    case OPERATION_ONES:
        between_registers(code, VPCMPEQD, out, out, out);
        break;
    case OPERATION_SHIFT_LEFT:
        between_registers(code, VPADDQ, out, in[0], in[0]);
        break;
    case OPERATION_SHIFT_RIGHT:
        between_registers(code, VPSRLQ, 2, out, in[0]);
        put(code, 1);
        break;
    case OPERATION_ROWS_ABOVE:
    case OPERATION_ROWS_BELOW:
        encode_lane_move(code, operation->kind == OPERATION_ROWS_ABOVE, out, in[0]);
        break;
    default:
        encode_logic(code, operation->detail, out, in);
    }
}

/* ---- Assigning registers ---- */

enum { MAX_REGISTERS = 32, NEVER = UINT16_MAX, NOWHERE = UINT8_MAX };
_Static_assert((int)X86_SPILLS < (int)NOWHERE, "a byte can name every spill");

/* About an operation and its value. Times are indices of operations. */
typedef struct Note {
    uint16_t next_use;
    uint16_t inputs_next_use[3];
    uint8_t reg, spill; /* or NOWHERE */
} Note;

typedef struct Assembler {
    Code code;
    Note *notes;
    Note *holders[MAX_REGISTERS];
    bool spill_taken[X86_SPILLS];
    bool overflowed;
} Assembler;

static void note_uses(const VectorOps *ops, Note *notes)
{
    for (unsigned value = 0; value < ops->count; value++)
        notes[value] = (Note){.next_use = NEVER, .reg = NOWHERE, .spill = NOWHERE};
    for (unsigned now = ops->count; now-- > 0;) {
        const Operation *operation = &ops->operations[now];
        for (unsigned i = 0; i < operation->input_count; i++)
            notes[now].inputs_next_use[i] = notes[operation->inputs[i]].next_use;
        for (unsigned i = 0; i < operation->input_count; i++)
            notes[operation->inputs[i]].next_use = (uint16_t)now;
    }
}

static void evict(Assembler *assembler, Note *note)
{
    if (note->spill == NOWHERE) {
        bool *taken = memchr(assembler->spill_taken, false, X86_SPILLS);
        assembler->overflowed |= !taken;
        note->spill = (uint8_t)(taken ? taken - assembler->spill_taken : 0);
        assembler->spill_taken[note->spill] = true;
        with_memory(&assembler->code, VMOVDQA_STORE, note->reg, SPILLS, note->spill);
    }
    assembler->holders[note->reg] = NULL;
    note->reg = NOWHERE;
}

static unsigned free_register(Assembler *assembler)
{
    Note *const *holders = assembler->holders;
    unsigned latest = 0;
    for (unsigned reg = 0; reg < (assembler->code.avx512 ? MAX_REGISTERS : 16); reg++) {
        if (!holders[reg])
            return reg;
        if (holders[reg]->next_use > holders[latest]->next_use)
            latest = reg;
    }
    evict(assembler, holders[latest]);
    return latest;
}

static void hold(Assembler *assembler, Note *note, unsigned reg)
{
    note->reg = (uint8_t)reg;
    assembler->holders[reg] = note;
}

static unsigned fetch(Assembler *assembler, Note *note)
{
    if (note->reg == NOWHERE) {
        hold(assembler, note, free_register(assembler));
        with_memory(&assembler->code, VMOVDQA_LOAD, note->reg, SPILLS, note->spill);
    }
    return note->reg;
}

static void release(Assembler *assembler, const Note *note)
{
    assembler->holders[note->reg] = NULL;
    if (note->spill != NOWHERE)
        assembler->spill_taken[note->spill] = false;
}

static void assemble(Assembler *assembler, const Operation *operation, Note *result)
{
    unsigned in[3] = {0}, out = NOWHERE;
    for (unsigned i = 0; i < 3 && operation->input_count > 0; i++)
        in[i] = i < operation->input_count
                    ? fetch(assembler, &assembler->notes[operation->inputs[i]])
                    : in[0];
    for (unsigned i = 0; i < operation->input_count; i++) {
        Note *input = &assembler->notes[operation->inputs[i]];
        input->next_use = result->inputs_next_use[i];
        if (input->next_use == NEVER) {
            release(assembler, input);
            out = in[i];
        }
    }
    if (operation->kind != OPERATION_STORE) {
        out = out == NOWHERE ? free_register(assembler) : out;
        hold(assembler, result, out);
    }
    encode_operation(&assembler->code, operation, out, in);
}

size_t x86_size_limit(const VectorOps *ops)
{
    /* Three inputs fetched, four values evicted, a copy and the operation itself. */
    return sizeof ENDBR64 + (size_t)ops->count * 9 * LONGEST_INSTRUCTION + sizeof VZEROUPPER_RET;
}

bool x86_assemble(const VectorOps *ops, bool avx512, uint8_t *code)
{
    Assembler assembler = {.code = {code + sizeof ENDBR64, avx512},
                           .notes = calloc(ops->count, sizeof(Note))};
    if (!assembler.notes)
        return false;
    note_uses(ops, assembler.notes);
    memcpy(code, ENDBR64, sizeof ENDBR64);
    for (unsigned now = 0; now < ops->count; now++)
        if (ops->operations[now].kind != OPERATION_NONE)
            assemble(&assembler, &ops->operations[now], &assembler.notes[now]);
    memcpy(assembler.code.end, VZEROUPPER_RET, sizeof VZEROUPPER_RET);
    free(assembler.notes);
    return !assembler.overflowed;
}
