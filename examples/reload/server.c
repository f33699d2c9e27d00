/* A threaded server that follows its config files, judges them as a whole and has a plug-in. */
#include "plugin.h"
#include "server_settings.h"

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { WORKERS = 4 };

static const plugin_t *plugin;
static int listener;

void twice_the_soft_limit(settings_call_t *call)
{
    settings_provide(call, "%" PRIu64,
                     2 * server_values_of(settings_call_candidate(call))->soft_limit);
}

void validate_server(settings_call_t *call)
{
    const server_values_t *const values = server_values_of(settings_call_candidate(call));
    if (values->soft_limit <= values->hard_limit)
        return;
    settings_call_blame(call, "hard_limit");
    settings_call_blame(call, "soft_limit");
    settings_refuse(call, "the hard limit is below the soft one");
}

/* The hold keeps the strings alive, and makes the whole answer that of one moment. */
static void answer(int client)
{
    const settings_snapshot_t *const snapshot = settings_acquire(server_settings());
    const server_values_t *const values = server_values_of(snapshot);
    dprintf(client, "%s\nlimits %" PRIu64 " %" PRIu64 "\n", values->message, values->soft_limit,
            values->hard_limit);
    if (plugin)
        plugin->answer(client, snapshot);
    settings_release(snapshot);
}

static void *serve(void *unused)
{
    for (int client; (client = accept(listener, NULL, NULL)) >= 0 || errno != EINVAL;) {
        if (client < 0)
            continue;
        answer(client);
        close(client);
    }
    return unused;
}

static bool start_listening(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    errno = ENAMETOOLONG;
    return snprintf(address.sun_path, sizeof address.sun_path, "%s", path) <
               (int)sizeof address.sun_path &&
           (listener = socket(AF_UNIX, SOCK_STREAM, 0)) >= 0 &&
           bind(listener, (const struct sockaddr *)&address, sizeof address) == 0 &&
           listen(listener, SOMAXCONN) == 0;
}

/* The first load finds out which plug-in to mount, and the last one judges all that is left. */
static settings_status_t configure(int *argc, char **argv, void **library)
{
    settings_status_t status = settings_start_mounting(server_settings());
    if (status || (status = server_settings_load(argc, argv)))
        return status;
    if (*server_get_plugin()) {
        *library = dlopen(server_get_plugin(), RTLD_NOW);
        plugin = *library ? dlsym(*library, "plugin") : NULL;
        if (!plugin) {
            fprintf(stderr, "server: %s\n", dlerror());
            return SETTINGS_ERROR_INVALID;
        }
        status = settings_mount(server_settings(), plugin->name, plugin->settings());
    }
    return status ? status : settings_finish_mounting(server_settings(), argc, argv);
}

static void follow_files_until_signal(int files, int signals)
{
    struct pollfd waits[] = {{.fd = files, .events = POLLIN}, {.fd = signals, .events = POLLIN}};
    while (poll(waits, 2, -1) < 0 || !waits[1].revents)
        settings_reload_changed(server_settings()); /* a bad file keeps the old values */
}

static bool run(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    const int stop = signalfd(-1, &signals, 0);
    const int files = settings_files_fd(server_settings());
    if (stop < 0 || files < 0 || settings_reclaim(server_settings()) != SETTINGS_OK ||
        !start_listening(server_get_socket())) {
        perror("server: can't start");
        return false;
    }
    pthread_t workers[WORKERS];
    size_t started = 0;
    while (started < WORKERS && pthread_create(&workers[started], NULL, serve, NULL) == 0)
        started++;
    if (started == WORKERS)
        follow_files_until_signal(files, stop);
    shutdown(listener, SHUT_RDWR); /* this ends each accept */
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    return unlink(server_get_socket()) == 0 && started == WORKERS;
}

int main(int argc, char **argv)
{
    void *library = NULL;
    const settings_status_t status = configure(&argc, argv, &library);
    const bool failed = status ? status < 0 : !run();
    if (plugin)
        settings_free(plugin->settings()); /* this unmounts it */
    if (library)
        dlclose(library);
    settings_free(server_settings());
    return failed;
}
