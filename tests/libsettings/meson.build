subdir('writers')
subdir('schema')

sample_settings = custom_target('sample_settings',
  input: 'sample.ini',
  output: ['sample_settings.c', 'sample_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
harness_dep = declare_dependency(
  link_with: static_library('harness', 'harness.c', sample_settings,
    include_directories: libsettings_include, dependencies: suite_dep),
  sources: sample_settings[1],
  dependencies: [suite_dep, threads_dep],
)

exhaustion_dep = declare_dependency(
  sources: files('registry/exhaustion.c'),
  dependencies: [libsettings_static_dep, failing_alloc_dep, jansson_dep],
)

gzip_dep = declare_dependency(
  sources: custom_target('gzip_settings',
    input: 'mount/gzip.ini',
    output: ['gzip_settings.c', 'gzip_settings.h'],
    command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
  ),
)

engine_suites = {
  'mount/mount': [libsettings_dep, gzip_dep],
  'follow/follow': libsettings_dep,
  'resolve/validate': libsettings_dep,
  'registry/reclaim': libsettings_dep,
  'registry/daemon_memory': exhaustion_dep,
  'types/values': libsettings_dep,
  'types/notations': libsettings_dep,
  'types/round_trips': libsettings_dep,
  'types/items': libsettings_dep,
  'sources/groups': libsettings_dep,
  'sources/maps': libsettings_dep,
  'sources/text': libsettings_dep,
  'sources/ambiguity': libsettings_dep,
  'sources/secrets': libsettings_dep,
  'sources/json': libsettings_dep,
  'sources/translate': libsettings_dep,
  'sources/unknown': libsettings_dep,
  'sources/files': libsettings_dep,
  'sources/places': libsettings_dep,
  'sources/containers': libsettings_dep,
  'sources/syntax': libsettings_dep,
  'resolve/additions': libsettings_dep,
  'resolve/policy': libsettings_dep,
  'sources/reloads': libsettings_dep,
  'sources/environment': libsettings_dep,
  'sources/options': libsettings_dep,
  'sources/commands': libsettings_dep,
  'sources/getopt': libsettings_dep,
  'scanner/scanner': libsettings_dep,
  'sources/setuid': libsettings_static_dep, # the loader would ignore a privileged program's $ORIGIN
  'resolve/layers': libsettings_dep,
  'resolve/rules': libsettings_dep,
  'resolve/model': libsettings_dep,
  'resolve/members': libsettings_dep,
  'resolve/group_model': libsettings_dep,
  'support/report': libsettings_dep,
  'support/limits': libsettings_dep,
  'writers/foreign': libsettings_dep,
  'writers/rules': libsettings_dep,
  'writers/instances': libsettings_dep,
  'registry/instances': libsettings_dep,
  'registry/lookup': libsettings_dep,
  'registry/change': libsettings_dep,
  'registry/callbacks': libsettings_dep,
  'registry/threads': libsettings_dep,
  'registry/fork': libsettings_dep,
  'registry/memory': exhaustion_dep,
  'registry/group_memory': exhaustion_dep,
  'registry/command_memory': exhaustion_dep,
  'registry/place_memory': exhaustion_dep,
  'edit/edits': libsettings_dep,
  'edit/files': libsettings_dep,
  'edit/model': libsettings_dep,
  'edit/memory': exhaustion_dep,
}
foreach path, library : engine_suites
  name = 'settings-' + path.underscorify().replace('_', '-')
  test(name,
    executable('test-' + name, path.replace('/', '/test_') + '.c',
      dependencies: [harness_dep, library]),
    suite: 'libsettings',
    timeout: 300,
  )
endforeach

# No public call shows where the parts of a file lie, so this suite uses the private headers.
test('settings-support-extents',
  executable('test-settings-support-extents', 'support/test_extents.c',
    include_directories: libsettings_internal_include,
    dependencies: [suite_dep, libsettings_static_dep]),
  suite: 'libsettings',
)

if is_variable('tsan') and tsan.compiled() and tsan.returncode() == 0
  tsan_dep = declare_dependency(
    link_with: static_library('harness-tsan', 'harness.c', sample_settings, common_sources,
      libenv_sources, libsettings_sources,
      c_args: '-fsanitize=thread',
      include_directories: [libenv_include, libsettings_include, libsettings_internal_include],
      dependencies: [suite_dep, inih_dep, jansson_dep],
    ),
    compile_args: '-fsanitize=thread',
    link_args: '-fsanitize=thread',
    include_directories: libsettings_include,
    sources: sample_settings[1],
    dependencies: [suite_dep, threads_dep],
  )
  foreach path, more : {
    'registry/threads': [], 'registry/callbacks': [], 'registry/reclaim': [], 'mount/mount': gzip_dep,
  }
    name = path.split('/')[1]
    test('settings-@0@-tsan'.format(name),
      executable('test-settings-@0@-tsan'.format(name), path.replace('/', '/test_') + '.c',
        dependencies: [tsan_dep, more]),
      env: {'TSAN_OPTIONS': 'halt_on_error=1'},
      suite: 'libsettings',
      timeout: 600,
    )
  endforeach
endif
