#include "base/array.h"

bool pc_make_room(void *items_address, size_t count, size_t item_size)
{
    char *items = NULL;
    memcpy(&items, items_address, sizeof items);
    /* The capacity is the next power of two, so it need not be stored. */
    if ((count & (count - 1)) == 0) {
        items = reallocarray(items, count ? 2 * count : 1, item_size);
        if (!items)
            return false;
        memcpy(items_address, &items, sizeof items);
    }
    memset(items + count * item_size, 0, item_size);
    return true;
}
