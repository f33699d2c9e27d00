/* The sorted index of functions that linkers put in .eh_frame_hdr. Safe in a signal handler. */
#ifndef PC_EH_FRAME_HDR_H
#define PC_EH_FRAME_HDR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Both are distances from the start of the section. */
typedef struct pc_unwind_entry {
    int32_t start;
    int32_t description;
} pc_unwind_entry_t;

/* The last function that starts no further than `distance` from the start of the section. */
bool pc_eh_frame_hdr_find(const unsigned char *section, size_t size, int64_t distance,
                          pc_unwind_entry_t *entry);

#endif
