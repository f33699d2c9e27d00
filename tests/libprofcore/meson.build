subdir('registry')
if with_backends
  subdir('runtime')
  subdir('sampling')
  subdir('causal')
  subdir('gpu')

  # What -Dbackends=disabled builds, under the same soname.
  without_backends = shared_library('profcore', profcore_registry_sources, profcore_refusal_sources,
    include_directories: libprofcore_include,
    dependencies: [profcore_registry_dep, libsettings_dep, libenv_dep],
    gnu_symbol_visibility: 'hidden',
    link_args: '-Wl,--version-script=' + libprofcore_map,
    link_depends: libprofcore_map,
    soversion: '1',
  )
  test('without-backends', python,
    args: files('test_without_backends.py'),
    env: command_env,
    depends: [libprofcore, without_backends],
    suite: 'interface',
  )
endif
