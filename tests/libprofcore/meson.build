subdir('registry')
if with_backends
  unit_suites = {
    'escape': ['base/escape.c', []],
    'json': ['base/json.c', []],
    'output': ['session/output.c', []],
    'stack': ['unwind/stack.c', []],
    'symbols-dwarf4': ['symbols/symbols.c', ['-gdwarf-4']],
    'symbols-dwarf5': ['symbols/symbols.c', ['-gdwarf-5']],
    'symbols-split4': ['symbols/symbols.c', ['-gdwarf-4', '-gsplit-dwarf']],
    'symbols-split5': ['symbols/symbols.c', ['-gdwarf-5', '-gsplit-dwarf']],
  }
  foreach name, parts : unit_suites
    test('runtime-' + name,
      executable('test-' + name, parts[0],
        c_args: parts[1],
        dependencies: [suite_dep, profcore_runtime_dep],
      ),
      suite: 'runtime',
      timeout: 300,
    )
  endforeach
  test('profcore-layers', python, args: files('test_layers.py'), env: command_env, suite: 'runtime')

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
