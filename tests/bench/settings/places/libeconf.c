/* libeconf, which looks in two trees where we look in six, and keeps every value as text. */
#include "contender.h"

#include <libeconf.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static econf_file *merged;

static bool load(const char *path)
{
    char vendor[PATH_MAX], administrator[PATH_MAX];
    snprintf(vendor, sizeof vendor, "%s/usr/lib", path);
    snprintf(administrator, sizeof administrator, "%s/etc", path);
    return econf_readDirs(&merged, vendor, administrator, "libsettings-bench", "conf", "=", "#") ==
           ECONF_SUCCESS;
}

static bool holds(const sample_t *sample)
{
    char *text = NULL;
    const bool right = econf_getStringValue(merged, NULL, sample->name, &text) == ECONF_SUCCESS &&
                       sample_is_spelt(sample, text);
    free(text);
    return right;
}

const contender_t contender = {.load = load, .holds = holds};
