libsettings_sources = files(
  'src/generated/binding.c',
  'src/generated/version1.c',
  'src/generated/version2.c',
  'src/registry/callbacks.c',
  'src/registry/change.c',
  'src/registry/from_schema.c',
  'src/registry/lookup.c',
  'src/registry/registry.c',
  'src/resolve/assign.c',
  'src/resolve/calls.c',
  'src/resolve/chain.c',
  'src/resolve/fixed.c',
  'src/resolve/load.c',
  'src/resolve/rules.c',
  'src/resolve/snapshot.c',
  'src/schema/choices.c',
  'src/schema/clauses.c',
  'src/schema/compile.c',
  'src/schema/declare.c',
  'src/schema/fallback.c',
  'src/schema/functions.c',
  'src/schema/header.c',
  'src/schema/identifiers.c',
  'src/schema/index.c',
  'src/schema/key_values.c',
  'src/schema/pool.c',
  'src/schema/read.c',
  'src/schema/rule.c',
  'src/schema/setting.c',
  'src/sources/api.c',
  'src/sources/environment.c',
  'src/sources/files.c',
  'src/sources/json.c',
  'src/sources/json_assign.c',
  'src/sources/json_document.c',
  'src/sources/json_outline.c',
  'src/sources/json_translate.c',
  'src/sources/keys.c',
  'src/sources/options.c',
  'src/sources/paths.c',
  'src/sources/pipes.c',
  'src/sources/previous.c',
  'src/sources/sources.c',
  'src/sources/text.c',
  'src/support/enum_names.c',
  'src/support/excerpt.c',
  'src/support/file.c',
  'src/support/ini.c',
  'src/support/ini_value.c',
  'src/support/quotes.c',
  'src/support/report.c',
  'src/support/suggest.c',
  'src/support/terminal.c',
  'src/types/choice.c',
  'src/types/list.c',
  'src/types/names.c',
  'src/types/ranges.c',
  'src/types/scalars.c',
  'src/types/string.c',
  'src/types/table.c',
  'src/types/types.c',
  'src/types/units.c',
  'src/types/value.c',
)
subdir('src/query')
subdir('src/writers')

libsettings_include = include_directories('include')
libsettings_internal_include = [include_directories('src'), common_include]
libsettings_map = meson.current_source_dir() / 'libsettings.map'

libsettings = both_libraries('settings', libsettings_sources,
  include_directories: [libsettings_include, libsettings_internal_include],
  dependencies: [common_dep, libenv_dep, inih_dep, jansson_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: quick_start_args + ['-Wl,--version-script=' + libsettings_map],
  link_depends: libsettings_map,
  version: meson.project_version(),
  soversion: '1',
  install: true,
  install_rpath: library_rpath,
)

libsettings_dep = declare_dependency(
  link_with: get_option('default_library') == 'static' ? libsettings.get_static_lib() : libsettings,
  include_directories: libsettings_include,
)

# For a module that embeds libsettings and must export none of it: the program may link another
# version.
libsettings_static_dep = declare_dependency(
  link_with: static_library('settings-embedded', libsettings_sources,
    c_args: '-DSETTINGS_API=',
    include_directories: [libsettings_include, libsettings_internal_include],
    dependencies: [common_dep, libenv_static_dep, inih_dep, jansson_dep],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  compile_args: '-DSETTINGS_API=',
  include_directories: libsettings_include,
  dependencies: libenv_static_dep,
)

install_headers('include/libsettings/settings.h', 'include/libsettings/table.h',
  'include/libsettings/table2.h',
  subdir: 'libsettings')
pkgconfig.generate(libsettings,
  name: 'libsettings',
  description: 'Settings that are declared once, and loaded from files, the environment and argv',
  variables: {'settings_gen': '${prefix}' / get_option('bindir') / 'settings-gen'},
)
meson.override_dependency('libsettings', libsettings_dep)
