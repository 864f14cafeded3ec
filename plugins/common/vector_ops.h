/* One generation of a circuit on a square (square.h), written out as a straight line of operations
 * on vectors. It knows no processor: x86.h turns it into instructions. */
#ifndef COMMON_VECTOR_OPS_H
#define COMMON_VECTOR_OPS_H

#include "common/circuit.h"

typedef enum OperationKind {
    OPERATION_NONE, /* nothing reads it */
    OPERATION_LOAD,
    OPERATION_STORE,
    OPERATION_ONES,
    OPERATION_SHIFT_LEFT,
    OPERATION_SHIFT_RIGHT,
    OPERATION_ROWS_ABOVE,
    OPERATION_ROWS_BELOW,
    OPERATION_LOGIC
} OperationKind;

/* A value is named by the index of the operation that makes it. */
typedef uint16_t Value;

typedef struct Operation {
    uint8_t kind;
    uint8_t detail; /* a truth table, or which vector of the square to load or store */
    uint8_t input_count;
    Value inputs[3];
} Operation;

typedef struct VectorOps {
    Operation *operations; /* free() it */
    unsigned count;
} VectorOps;

/* For a square of 8 or 16 vectors. Without `ternary`, the only tables are A & B, A | B, A ^ B and
 * ~A & B. Fails if memory runs out. */
bool vector_ops_write(VectorOps *ops, const Circuit *circuit, unsigned vectors, bool ternary);

/* The table of an operation whose inputs have these tables. */
uint8_t table_compose(uint8_t table, const uint8_t inputs[3]);

#endif
