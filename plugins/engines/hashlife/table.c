#include "table.h"

enum { FIRST_CAPACITY = 512, FIRST_BYTES = 64 << 10, RESERVATION = 128, SLOT_BYTES_PER_ITEM = 6 };

bool table_init(Table *table, size_t item_size)
{
    table->item_size = item_size;
    atomic_init(&table->used, EMPTY + 1);
    const size_t fitting = FIRST_BYTES / item_size;
    return table_resize(table, fitting < FIRST_CAPACITY ? (uint32_t)fitting : FIRST_CAPACITY);
}

void table_free(Table *table)
{
    pages_free(&table->items);
    pages_free(&table->slots);
}

uint64_t table_item_cost(const Table *table)
{
    return table->item_size + SLOT_BYTES_PER_ITEM + 1;
}

uint64_t table_memory(const Table *table)
{
    return (uint64_t)table_used(table) * table->item_size + table->slots.size;
}

bool table_resize(Table *table, uint32_t capacity)
{
    if (capacity > SIZE_MAX / 2 / table_item_cost(table))
        return false;
    const size_t buckets = (size_t)capacity * SLOT_BYTES_PER_ITEM / sizeof(Slot[BUCKET_SLOTS]);
    if (!pages_resize(&table->items, capacity * table->item_size) ||
        !pages_resize(&table->slots, buckets * sizeof(Slot[BUCKET_SLOTS])))
        return false;
    table->capacity = capacity;
    table->index =
        (Index){table->slots.base, (uint32_t)buckets, UINT32_MAX >> __builtin_clz(capacity - 1)};
    return true;
}

bool table_reserve(Table *table, Reservation *reservation)
{
    uint32_t first = table_used(table), end = 0;
    do {
        if (first == table->capacity)
            return false;
        end = table->capacity - first < RESERVATION ? table->capacity : first + RESERVATION;
    } while (!atomic_compare_exchange_weak_explicit(&table->used, &first, end, memory_order_relaxed,
                                                    memory_order_relaxed));
    *reservation = (Reservation){first, end};
    return true;
}

void table_unreserve(Table *table, Reservation *reservation)
{
    memset((char *)table->items.base + reservation->next * table->item_size, 0,
           (reservation->end - reservation->next) * table->item_size);
    *reservation = (Reservation){0};
}

void table_index(Table *table, Ref first, const uint64_t *hashes, uint32_t count)
{
    enum { AHEAD = 32 };
    const Index index = table->index;
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(table_home(&index, hashes[i + AHEAD]), 1);
        if (!hashes[i])
            continue;
        Slot *slot = table_probe(&index, hashes[i]);
        while (atomic_load_explicit(slot, memory_order_relaxed))
            slot = table_wrap(&index, slot + 1);
        atomic_store_explicit(slot, ((uint32_t)hashes[i] & ~index.ref_mask) | (first + i),
                              memory_order_relaxed);
    }
}
