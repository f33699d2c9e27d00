causal_suite_deps = [suite_dep, causal_dep, profcore_runtime_dep]
foreach name : ['ledger', 'planner', 'scope', 'store']
  test('causal-' + name,
    executable('test-causal-' + name, 'test_@0@.c'.format(name), dependencies: causal_suite_deps),
    suite: 'causal',
  )
endforeach

simulated = ['clock_gettime', 'getrusage', 'syscall', 'pc_stack_capture', 'causal_pacer_arrive']
test('causal-pacer',
  executable('test-causal-pacer', 'test_pacer.c', causal_wrappers,
    link_args: '-Wl,--wrap=' + ',--wrap='.join(simulated),
    dependencies: causal_suite_deps,
  ),
  suite: 'causal',
)

# The tests compile these themselves, in several ways; this is for the warnings and clang-tidy.
static_library('causal-subjects', 'ported.c', 'subject.c',
  include_directories: '../../../libprofcore/include/libprofcore/compat',
  dependencies: progress_dep,
)

foreach name : ['experiments', 'launcher', 'ported', 'report']
  test('causal-' + name, python,
    args: files('test_@0@.py'.format(name)),
    env: command_env,
    depends: [profcore_causal, causal_module, settings_avail],
    suite: 'causal',
    timeout: 300,
  )
endforeach
