libenv_sources = files(
  'src/child.c',
  'src/decimal.c',
  'src/error.c',
  'src/expand.c',
  'src/expander.c',
  'src/format_double.c',
  'src/get.c',
  'src/keys.c',
  'src/md5.c',
  'src/parse.c',
  'src/process.c',
  'src/record.c',
  'src/record_output.c',
  'src/status.c',
  'src/string_map.c',
)
libenv_include = include_directories('include')
libenv_map = meson.current_source_dir() / 'libenv.map'

libenv = both_libraries('env', libenv_sources,
  include_directories: libenv_include,
  dependencies: common_dep,
  gnu_symbol_visibility: 'hidden',
  link_args: quick_start_args + ['-Wl,--version-script=' + libenv_map],
  link_depends: libenv_map,
  version: meson.project_version(),
  soversion: '1',
  install: true,
)

libenv_dep = declare_dependency(
  link_with: get_option('default_library') == 'static' ? libenv.get_static_lib() : libenv,
  include_directories: libenv_include,
)

# A module that embeds libenv uses this and exports none of it, since the program may link another
# version.
libenv_static_dep = declare_dependency(
  link_with: static_library('env-embedded', libenv_sources,
    c_args: '-DENV_API=',
    include_directories: libenv_include,
    dependencies: common_dep,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  compile_args: '-DENV_API=',
  include_directories: libenv_include,
)

install_headers('include/libenv/env.h', subdir: 'libenv')
pkgconfig.generate(libenv,
  name: 'libenv',
  description: 'Strict, recorded environment reads, child environments and %key% expansion',
)
meson.override_dependency('libenv', libenv_dep)
