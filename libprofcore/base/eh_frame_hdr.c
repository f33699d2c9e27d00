#include "base/eh_frame_hdr.h"

#include <dwarf.h>
#include <string.h>

enum { COUNT_OFFSET = 8, HEADER_SIZE = 12 };

bool pc_eh_frame_hdr_find(const unsigned char *section, size_t size, int64_t distance,
                          pc_unwind_entry_t *entry)
{
    /* The format allows other encodings, but no linker writes them. */
    static const unsigned char usual[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                          DW_EH_PE_datarel | DW_EH_PE_sdata4};
    if (!section || size < HEADER_SIZE || memcmp(section, usual, sizeof usual) != 0)
        return false;
    uint32_t count = 0;
    memcpy(&count, section + COUNT_OFFSET, sizeof count);
    if (count > (size - HEADER_SIZE) / sizeof *entry)
        return false;
    bool found = false;
    for (size_t low = 0, high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        pc_unwind_entry_t candidate;
        memcpy(&candidate, section + HEADER_SIZE + middle * sizeof candidate, sizeof candidate);
        if (candidate.start <= distance) {
            *entry = candidate;
            found = true;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return found;
}
