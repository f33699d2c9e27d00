settings_gen = executable('settings-gen',
  'header.c', 'main.c', 'source.c', 'spelling.c', 'table.c', 'values.c',
  include_directories: libsettings_internal_include,
  dependencies: libsettings_static_dep,
  install: true,
)
meson.override_find_program('settings-gen', settings_gen)
