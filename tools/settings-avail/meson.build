# The libraries are embedded, since loading each one would cost more than answering a query.
settings_avail = executable('settings-avail', 'main.c',
  dependencies: profcore_registry_static_dep,
  install: true,
)
meson.override_find_program('settings-avail', settings_avail)
