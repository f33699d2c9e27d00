test('settings-gen', python, args: files('test_settings_gen.py'), env: command_env, suite: 'tools',
  timeout: 180)

# The test builds it outside; here it meets the project's warnings and clang-tidy.
static_library('use-groups', 'use_groups.c', settings_generator.process('odd.ini'),
  dependencies: libsettings_dep)
