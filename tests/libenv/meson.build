sanitized = get_option('b_sanitize') != 'none'
env_suite_dep = declare_dependency(
  link_with: static_library('env-test-helpers', 'helpers.c',
    include_directories: libenv_include, dependencies: suite_dep),
  dependencies: [suite_dep, threads_dep],
)

env_suites = {
  'parse': libenv_dep,
  'numbers': libenv_dep,
  'locale': libenv_dep,
  'get': libenv_dep,
  'record': libenv_dep,
  'child': libenv_dep,
  'keys': libenv_dep,
  'expand': libenv_dep,
  'memory': [libenv_static_dep, failing_alloc_dep],
  'setuid': libenv_static_dep, # the loader would ignore a privileged program's $ORIGIN
  'fork': declare_dependency(
    compile_args: '-DSANITIZED=@0@'.format(sanitized.to_int()),
    link_args: '-Wl,--wrap=strdup',
    dependencies: libenv_static_dep,
  ),
}
foreach name, library : env_suites
  test('env-' + name,
    executable('test-env-' + name, 'test_@0@.c'.format(name),
      dependencies: [env_suite_dep, library]),
    suite: 'libenv',
    timeout: 300,
  )
endforeach

test('env-library', python, args: files('test_library.py'), env: command_env, depends: libenv,
  suite: 'libenv')

# ThreadSanitizer may be missing, or start only for some of the kernel's random address layouts.
tsan_probe = '''
#include <stdlib.h>
int main(int argc, char **argv)
{
    (void)argv;
    return argc == 1 && system("for i in $(seq 20); do /proc/$PPID/exe again || exit; done") != 0;
}
'''
if not sanitized and not meson.is_cross_build()
  tsan = cc.run(tsan_probe, args: '-fsanitize=thread', name: 'ThreadSanitizer')
  if tsan.compiled() and tsan.returncode() == 0
    test('env-record-tsan',
      executable('test-env-record-tsan', 'test_record.c', libenv_sources, common_sources,
        c_args: '-fsanitize=thread',
        link_args: '-fsanitize=thread',
        include_directories: [libenv_include, common_include],
        dependencies: env_suite_dep,
      ),
      env: {'TSAN_OPTIONS': 'halt_on_error=1'},
      suite: 'libenv',
      timeout: 300,
    )
  endif
endif
