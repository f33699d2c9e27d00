#include <libenv/env.h>

const char *env_status_text(env_status_t status)
{
    switch (status) {
    case ENV_OK:
        return "no error";
    case ENV_ERROR_SYNTAX:
        return "malformed";
    case ENV_ERROR_RANGE:
        return "out of range";
    case ENV_ERROR_FRACTION:
        return "not a whole number";
    case ENV_ERROR_AMBIGUOUS:
        return "ambiguous";
    case ENV_ERROR_CHOICE:
        return "not one of the choices";
    case ENV_ERROR_NAME:
        return "not a valid name";
    case ENV_ERROR_LIMIT:
        return "longer than the limit of 1 MiB";
    case ENV_ERROR_MEMORY:
        return "out of memory";
    case ENV_ERROR_IO:
        return "write failed";
    }
    return "unknown status";
}
