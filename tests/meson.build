if get_option('benchmarks')
  subdir('bench')
endif
if get_option('fuzzers')
  subdir('fuzz')
endif

check_dep = dependency('check', required: get_option('tests'), include_type: 'system')
python = find_program('python3', required: get_option('tests'))
if not check_dep.found() or not python.found()
  subdir_done()
endif

# A Check suite is one file that defines add_tests(); this gives it a main and the helpers.
suite_dep = declare_dependency(
  link_with: static_library('suite', 'support/suite.c', 'support/scratch.c', 'support/process.c',
    dependencies: check_dep),
  include_directories: '.',
  dependencies: check_dep,
)

# Fails and counts the allocations of statically linked code: see support/failing_alloc.h.
wrap_args = []
foreach function : [
  'malloc', 'calloc', 'aligned_alloc', 'realloc', 'reallocarray', 'free', 'strdup', 'strndup',
  'asprintf', 'vasprintf', 'getdelim', '_mark_point',
]
  wrap_args += '-Wl,--wrap=' + function
endforeach
failing_alloc_dep = declare_dependency(
  link_whole: static_library('failing-alloc', 'support/failing_alloc.c'),
  compile_args: ['-fno-builtin', '-U_FORTIFY_SOURCE'], # so that a test's calls keep these names
  link_args: wrap_args,
  dependencies: [suite_dep, threads_dep],
)
test('failing-alloc',
  executable('test-failing-alloc', 'support/test_failing_alloc.c', dependencies: failing_alloc_dep))

# A command test is a unittest file: test(NAME, python, args: files(FILE), env: command_env).
command_env = environment({
  'BUILD_DIR': meson.project_build_root(),
  'SOURCE_DIR': meson.project_source_root(),
  'SANITIZE': get_option('b_sanitize'),
  'CC': ' '.join(cc.cmd_array()),
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'PYTHONDONTWRITEBYTECODE': '1',
})

test('inherited-signals', python, env: command_env,
  args: [
    files('support/test_inherited_signals.py'),
    executable('test-default-signals', 'support/test_default_signals.c', dependencies: suite_dep),
  ],
)

settings_generator = generator(settings_gen,
  output: ['@BASENAME@_settings.c', '@BASENAME@_settings.h'],
  arguments: ['@INPUT@', '-o', '@BUILD_DIR@'],
)

subdir('libenv')
subdir('libsettings')
subdir('libprofcore')
subdir('tools')
subdir('examples')
subdir('docs')
subdir('packaging')
