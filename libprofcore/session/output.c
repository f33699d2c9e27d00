#include "session/output.h"

#include "base/lock.h"
#include "common/buffer.h"
#include "profcore_settings.h"
#include "session/job.h"
#include "session/log.h"
#include "session/session.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TIME_SIZE = 256 };

/* Each is a control character, which is of no use in the name of a file. */
#define PID_MARK "\001"
#define PARENT_MARK "\002"

static unsigned earlier_sets;
static pc_output_names_t names;
static _Thread_local bool marking; /* pids are expanded to marks */

/* Remembered, since the child of a fork may find the time zone's lock taken for ever. */
static const char *launch_time(char text[TIME_SIZE])
{
    static pc_lock_t lock;
    static char remembered[TIME_SIZE];
    static const char *_Atomic remembered_format;
    static time_t remembered_time;
    const char *format = profcore_get_time_format();
    if (format != remembered_format || remembered_time != pc_session()->launch_time) {
        pc_lock(&lock);
        remembered_time = pc_session()->launch_time;
        struct tm local = {0};
        localtime_r(&remembered_time, &local);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        remembered[strftime(remembered, TIME_SIZE, format, &local)] = '\0';
#pragma GCC diagnostic pop
        remembered_format = format;
        pc_unlock(&lock);
    }
    return memcpy(text, remembered, TIME_SIZE);
}

/* Answers %cfg{NAME}%. `data` holds the answer until the next call. */
static const char *setting_text(const char *name, void *data)
{
    char **answer = data;
    free(*answer);
    const settings_registry_t *registry = profcore_settings();
    *answer = settings_value_text(settings_current(registry), settings_find(registry, name));
    for (char *comma = *answer; comma && (comma = strchr(comma, ','));)
        *comma = '-';
    return *answer;
}

/* The expander knows only the usual variables of MPI and Slurm. */
static env_status_t define_named_rank(env_expander_t *expander)
{
    const long rank = pc_named_rank();
    char text[PC_SUFFIX_SIZE];
    snprintf(text, sizeof text, "%ld", rank);
    return rank < 0 ? ENV_OK : env_expander_define(expander, "rank", text);
}

char *pc_output_expand(const char *text)
{
    char time[TIME_SIZE];
    char *answer = NULL;
    char *expanded = NULL;
    env_expander_t *expander = env_expander_new(pc_session()->command);
    env_status_t status = expander ? env_expander_define(expander, "launch_time", launch_time(time))
                                   : ENV_ERROR_MEMORY;
    if (status == ENV_OK)
        status = env_expander_define(expander, "cwd", pc_session()->start_folder);
    if (status == ENV_OK && marking)
        status = env_expander_define(expander, "pid", PID_MARK);
    if (status == ENV_OK && marking)
        status = env_expander_define(expander, "ppid", PARENT_MARK);
    if (status == ENV_OK)
        status = define_named_rank(expander);
    if (status == ENV_OK)
        status = env_expander_define_family(expander, "cfg", setting_text, &answer);
    if (status == ENV_OK)
        status = env_expand(expander, text, &expanded);
    if (status != ENV_OK)
        pc_error("can't expand \"%.200s\": %s", text, env_status_text(status));
    free(answer);
    env_expander_free(expander);
    return expanded;
}

static const char *slash_after(const char *path)
{
    return *path && path[strlen(path) - 1] != '/' ? "/" : "";
}

char *pc_output_absolute(const char *path)
{
    const char *base = path[0] == '/' ? "" : pc_session()->start_folder;
    return pc_format("%s%s%s", base, slash_after(base), path);
}

/* output_path/[TIME/] */
static char *output_folder(void)
{
    const char *setting = profcore_get_output_path();
    char *path = pc_output_expand(*setting ? setting : "rocprofsys-%tag%-output");
    char *absolute = path ? pc_output_absolute(path) : NULL;
    char *folder = NULL;
    if (absolute) {
        char time[TIME_SIZE];
        if (!profcore_get_time_output() || strstr(path, launch_time(time)))
            time[0] = '\0';
        folder = pc_format("%s%s%s%s", absolute, slash_after(absolute), time, slash_after(time));
    }
    free(path);
    free(absolute);
    return folder;
}

char *pc_output_join(const char *folder, const char *prefix, const char *subfolder)
{
    const unsigned char last = (unsigned char)(*prefix ? prefix[strlen(prefix) - 1] : '-');
    if (!subfolder)
        return pc_format("%s%s%s%s", folder, slash_after(folder), prefix,
                         last >= 0x80 || isalnum(last) ? "-" : "");
    if (last == '-')
        return pc_format("%s%s%s/%s", folder, slash_after(folder), subfolder, prefix);
    return pc_format("%s%s%s%s%s/", folder, slash_after(folder), prefix, slash_after(prefix),
                     subfolder);
}

char *pc_output_stem(const char *subfolder)
{
    char *folder = output_folder();
    char *prefix = folder ? pc_output_expand(profcore_get_output_prefix()) : NULL;
    char *stem = prefix ? pc_output_join(folder, prefix, subfolder) : NULL;
    free(folder);
    free(prefix);
    return stem;
}

const char *pc_output_suffix(char suffix[PC_SUFFIX_SIZE])
{
    int length = 0;
    suffix[0] = '\0';
    if (profcore_get_use_pid()) {
        const long rank = pc_rank();
        length = rank < 0 && marking
                     ? snprintf(suffix, PC_SUFFIX_SIZE, "-" PID_MARK)
                     : snprintf(suffix, PC_SUFFIX_SIZE, "-%ld", rank >= 0 ? rank : getpid());
    }
    if (earlier_sets)
        snprintf(suffix + length, (size_t)(PC_SUFFIX_SIZE - length), ".%u", earlier_sets + 1);
    return suffix;
}

void pc_output_next_set(void)
{
    earlier_sets++;
}

/* The timeline is JSON, whatever extension a file written for Perfetto's own format gives it. */
static char *timeline_stem(const char *stem)
{
    static const char *const extensions[] = {".json", ".proto", ".pftrace", ".perfetto-trace",
                                             NULL};
    char *name = pc_output_expand(profcore_get_perfetto_file());
    if (!name)
        return NULL;
    pc_drop_extension(name, extensions);
    char *path = pc_format("%s%s", strchr(name, '/') ? "" : stem, name);
    char *absolute = path ? pc_output_absolute(path) : NULL;
    free(name);
    free(path);
    return absolute;
}

const pc_output_names_t *pc_output_names(void)
{
    if (!names.stem) {
        marking = true;
        names.stem = pc_output_stem(NULL);
        names.timeline = names.stem ? timeline_stem(names.stem) : NULL;
        names.rank = pc_rank();
        snprintf(names.job_size, sizeof names.job_size, "%ld", pc_job_size());
        pc_output_suffix(names.suffix);
        marking = false;
    }
    return names.timeline ? &names : NULL;
}

void pc_output_forget_names(void)
{
    free(names.stem);
    free(names.timeline);
    names = (pc_output_names_t){0};
}

char *pc_output_fill_in(const char *name, pid_t pid, pid_t parent)
{
    stg_buffer_t text = {0};
    for (; *name; name++) {
        if (*name == *PID_MARK || *name == *PARENT_MARK)
            stg_buffer_printf(&text, "%d", *name == *PID_MARK ? pid : parent);
        else
            stg_buffer_printf(&text, "%c", *name);
    }
    return stg_buffer_detach(&text);
}
