# One suite holds each release's generated code, and its schema generated anew, to the same values.
foreach release : ['1.0.0']
  test('frozen-code-' + release,
    executable('test-frozen-code-' + release, 'test_frozen.c', release / 'sample_settings.c',
      include_directories: release,
      dependencies: [suite_dep, libsettings_dep],
    ),
    suite: 'interface',
    timeout: 300,
  )

  test('frozen-schema-' + release,
    executable('test-frozen-schema-' + release, 'test_frozen.c',
      settings_generator.process(release / 'sample.ini'),
      dependencies: [suite_dep, libsettings_dep],
    ),
    suite: 'interface',
    timeout: 300,
  )
endforeach

test('frozen-profiler-schema', python, args: files('test_profiler_schema.py'), env: command_env,
  depends: settings_avail, suite: 'interface')
