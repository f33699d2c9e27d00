/* The words for the public enumerations. */
#include <libsettings/settings.h>

const char *settings_version(void)
{
    return PROJECT_VERSION;
}

const char *settings_status_text(settings_status_t status)
{
    switch (status) {
    case SETTINGS_ANSWERED:
        return "--help or --version was answered";
    case SETTINGS_OK:
        return "success";
    case SETTINGS_ERROR_INVALID:
        return "invalid configuration";
    case SETTINGS_ERROR_UNKNOWN:
        return "no such setting";
    case SETTINGS_ERROR_TYPE:
        return "the setting has another type";
    case SETTINGS_ERROR_MEMORY:
        return "out of memory";
    case SETTINGS_ERROR_IO:
        return "a write failed";
    case SETTINGS_ERROR_USAGE:
        return "invalid argument";
    case SETTINGS_ERROR_SECRET:
        return "a secret that was loaded through the file would be lost";
    case SETTINGS_ERROR_FOREIGN_KEYS:
        return "the file has keys of other programs, which would be lost with its format or with "
               "the instance that holds them";
    case SETTINGS_ERROR_VERSION:
        return "the program needs a later libsettings";
    }
    return "unknown status";
}

const char *settings_layer_name(settings_layer_t layer)
{
    static const char *const names[] = {"default", "computed", "file", "env",
                                        "argv",    "api",      "rule", "fallback"};
    return (size_t)layer < sizeof names / sizeof *names ? names[layer] : NULL;
}
