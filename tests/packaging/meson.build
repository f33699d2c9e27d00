subdir('frozen')

# The tests build it outside; here it meets the project's warnings and clang-tidy.
executable('consumer-app', 'consumer/app.c', settings_generator.process('consumer/app.ini'),
  dependencies: libsettings_dep)

# The README's example, for the test of what a static program links.
static_greet = executable('static-greet', '../../examples/greet/greet.c',
  settings_generator.process('../../examples/greet/greet.ini'),
  dependencies: libsettings_static_dep)

backends_state = with_backends ? 'enabled' : 'disabled'
test('interface', python, args: files('test_interface.py'), env: command_env,
  depends: [libenv, libsettings, libprofcore, static_greet], suite: 'interface', timeout: 300)

# These make builds of their own, which a sanitizer in this one would not reach.
can_build_outside = (get_option('b_sanitize') == 'none'
  and find_program('git', required: false).found()
  and find_program('cmake', required: false).found())
if can_build_outside
  test('release', python, args: [files('test_release.py'), backends_state], env: command_env,
    suite: 'packaging', priority: 2, timeout: 1800)
  test('subproject', python, args: files('test_subproject.py'), env: command_env,
    suite: 'packaging', priority: 1, timeout: 1800)
endif
