profcore_run = executable('profcore-run', 'main.c', 'options.c', 'recover.c',
  dependencies: launcher_dep,
  install: true,
)
meson.override_find_program('profcore-run', profcore_run)
