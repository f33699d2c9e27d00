# Run these with tests/fuzz/run, whose build compiles the libraries with libFuzzer's coverage.
fuzz_includes = [libenv_include, libsettings_include, libsettings_internal_include]
fuzzed_settings = custom_target('fuzzed_settings',
  input: 'fuzzed.ini',
  output: ['fuzzed_settings.c', 'fuzzed_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
fuzzed = static_library('fuzzed', 'fuzz.c', 'compare.c', fuzzed_settings,
  include_directories: fuzz_includes,
  dependencies: [libsettings_static_dep, inih_dep, jansson_dep, threads_dep],
)
foreach name : ['schema', 'text', 'syntax', 'json', 'values', 'rules', 'expansion', 'argv', 'edit']
  executable('fuzz-' + name, name + '.c',
    c_args: '-fsanitize=fuzzer',
    link_args: '-fsanitize=fuzzer',
    include_directories: fuzz_includes,
    link_with: fuzzed,
  )
endforeach
