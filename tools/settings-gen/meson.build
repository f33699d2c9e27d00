settings_gen_sources = files(
  'getters.c', 'header.c', 'main.c', 'options.c', 'source.c', 'spelling.c', 'table_data.c',
  'types.c', 'values.c',
)

settings_gen = executable('settings-gen', settings_gen_sources,
  include_directories: libsettings_internal_include,
  dependencies: libsettings_static_dep,
  install: true,
)

# That one is for the target. A cross build runs another, compiled for the build machine, or else
# installed on it.
if meson.is_cross_build()
  has_native_compiler = add_languages('c', native: true, required: false)
  native_deps = [
    dependency('inih', native: true, required: false, allow_fallback: false),
    dependency('jansson', version: '>=2.14', native: true, required: false, allow_fallback: false),
  ]
  if not (has_native_compiler and native_deps[0].found() and native_deps[1].found())
    settings_gen = find_program('settings-gen', version: meson.project_version(), native: true,
      required: false)
    if not settings_gen.found()
      error('a cross build needs, for the build machine, a C compiler with inih and jansson, or',
        'settings-gen', meson.project_version(), 'on the PATH')
    endif
    subdir_done()
  endif
  settings_gen = executable('settings-gen-native',
    settings_gen_sources, libsettings_sources, libenv_sources, common_sources,
    c_args: project_args,
    include_directories: [libsettings_internal_include, libsettings_include, libenv_include],
    dependencies: native_deps,
    native: true,
  )
endif
meson.override_find_program('settings-gen', settings_gen)
