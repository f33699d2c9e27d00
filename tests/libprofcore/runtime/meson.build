runtime_suites = {
  'escape': ['escape.c', []],
  'json': ['json.c', []],
  'output': ['output.c', []],
  'stack': ['stack.c', []],
  'symbols-dwarf4': ['symbols.c', ['-gdwarf-4']],
  'symbols-dwarf5': ['symbols.c', ['-gdwarf-5']],
  'symbols-split4': ['symbols.c', ['-gdwarf-4', '-gsplit-dwarf']],
  'symbols-split5': ['symbols.c', ['-gdwarf-5', '-gsplit-dwarf']],
}
foreach name, parts : runtime_suites
  test('runtime-' + name,
    executable('test-' + name, parts[0],
      c_args: parts[1],
      dependencies: [suite_dep, profcore_runtime_dep],
    ),
    suite: 'runtime',
    timeout: 300,
  )
endforeach
