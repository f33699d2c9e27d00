profcore_settings = custom_target('profcore_settings',
  input: '../profcore.ini',
  output: ['profcore_settings.c', 'profcore_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@', '--export'],
  install: true,
  install_dir: [false, get_option('includedir') / 'libprofcore'],
  install_tag: [false, 'devel'],
)

profcore_registry_sources = [profcore_settings[0]] + profcore_registry_preset_sources + files(
  'checks.c',
  'counters.c',
  'defaults.c',
  'gpus.c',
  'periods.c',
  'problem.c',
  'speedups.c',
  'words.c',
)
# Without PCRE2 there is no backend to match a pattern, and patterns are taken unchecked.
if pcre2_dep.found()
  profcore_registry_sources += files('patterns.c')
endif

profcore_registry_include = include_directories('.', '..')

# For a target that compiles those sources or includes "profcore_settings.h" or "registry/*.h". It
# adds its own choice of libsettings and libenv: shared or embedded.
profcore_registry_dep = declare_dependency(
  sources: profcore_settings[1],
  include_directories: profcore_registry_include,
  compile_args: pcre2_dep.found() ? ['-DPROFCORE_HAS_PCRE2'] : [],
  dependencies: [common_dep, pcre2_dep],
)

# The registry with libsettings and libenv, for a program or module that exports none of them.
embedded_registry_deps = [profcore_registry_dep, libsettings_static_dep, libenv_static_dep]
profcore_registry_static_dep = declare_dependency(
  link_with: static_library('profcore-registry', profcore_registry_sources,
    c_args: '-DPROFCORE_API=',
    dependencies: embedded_registry_deps,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  compile_args: '-DPROFCORE_API=',
  dependencies: embedded_registry_deps,
)
