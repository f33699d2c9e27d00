#include "recover.h"

#include "monitor/monitor.h"
#include "profcore_settings.h"
#include "results/results.h"
#include "session/log.h"
#include "session/output.h"
#include "session/session.h"
#include "session/timeline.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool recover_this_session(void)
{
    pc_session_adopt();
    pc_timeline_prepare();
    pc_monitor_finish();
    const bool written = pc_results_write(&(pc_outcome_t){.status = PC_STATUS_UNKNOWN});
    pc_session_end();
    return written;
}

static bool put_settings(FILE *stream, const void *unused)
{
    (void)unused;
    fputs("{\"rocprofiler-systems\": {\"settings\": ", stream);
    return pc_session_put_settings(stream) && fputs("}}", stream) >= 0;
}

/* The settings that shape the results are those of the run. */
static bool load_settings_of_run(void)
{
    char *text = pc_render(put_settings, NULL);
    const bool loaded = text && settings_load_buffer(profcore_settings(), "the run", text,
                                                     strlen(text)) == SETTINGS_OK;
    free(text);
    if (!loaded)
        pc_error("can't read the settings in %s", pc_session()->folder);
    return loaded;
}

static bool recover_named(const char *folder)
{
    if (!pc_session_join(folder))
        pc_error("%s is not the folder of a run, or is that of a later release; they are "
                 "named " PC_SESSION_PATTERN ", in tmpdir",
                 folder);
    else if (pc_session_has_owner())
        pc_error("the run in %s is still going on, as process %d", folder, pc_session()->owner);
    else
        return load_settings_of_run() && recover_this_session();
    return false;
}

static int is_session(const struct dirent *entry)
{
    return fnmatch(PC_SESSION_PATTERN, entry->d_name, 0) == 0;
}

/* Others can write in tmpdir too, and a journal names the files that are to be written. */
static bool is_abandoned_and_ours(const char *folder)
{
    struct stat status;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           pc_session_join(folder) && !pc_session_has_owner();
}

bool recover_sessions(const char *folder)
{
    if (folder)
        return recover_named(folder);
    const char *tmpdir = profcore_get_tmpdir();
    struct dirent **entries = NULL;
    const int count = scandir(tmpdir, &entries, is_session, alphasort);
    bool found = false;
    bool written = true;
    for (int i = 0; i < count; i++) {
        char *path = pc_format("%s/%s", tmpdir, entries[i]->d_name);
        if (path && is_abandoned_and_ours(path)) {
            found = true;
            written &= recover_named(path);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
    if (!found)
        pc_inform("no run of yours has left samples in %s", tmpdir);
    return written;
}
