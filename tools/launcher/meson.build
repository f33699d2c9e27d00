# The way from bindir to the preloaded libraries, so that an installation can be moved.
installed_modules = get_option('prefix') / profcore_module_dir
modules_from_bindir = profcore_module_dir
foreach folder : get_option('bindir').split('/')
  modules_from_bindir = '..' / modules_from_bindir
endforeach
launcher_args = [
  '-DMODULES_FOLDER="@0@"'.format(installed_modules),
  '-DMODULES_FROM_BINDIR="@0@"'.format(modules_from_bindir),
]
if sanitizer_runtime != ''
  launcher_args += '-DSANITIZER_RUNTIME="@0@"'.format(sanitizer_runtime)
endif

launcher_dep = declare_dependency(
  link_with: static_library('launcher',
    'dry_run.c', 'export.c', 'help.c', 'load.c', 'options.c', 'parse.c', 'preset.c', 'program.c',
    'run.c', 'words.c', profcore_launcher_preset_sources,
    c_args: launcher_args,
    dependencies: [profcore_headers_dep, common_dep],
  ),
  include_directories: '.',
  dependencies: profcore_runtime_dep,
)
