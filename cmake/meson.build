# The package that CMake's find_package(libsettings) reads. Making it needs no CMake.
cmake_dir = get_option('libdir') / 'cmake' / 'libsettings'

# A dependency that came from a wrap is inside libsettings.a.
system_libraries = []
foreach name, library : {'inih': inih_dep, 'jansson': jansson_dep}
  if library.type_name() != 'internal'
    system_libraries += name
  endif
endforeach

package_facts = configuration_data({
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
  'SYSTEM_LIBRARIES': ' '.join(system_libraries),
  'CMAKEDIR': get_option('prefix') / cmake_dir,
})
foreach folder : ['bindir', 'includedir', 'libdir']
  package_facts.set(folder.to_upper(), get_option('prefix') / get_option(folder))
endforeach

foreach file : ['libsettings-config.cmake', 'libsettings-config-version.cmake']
  configure_file(input: file + '.in', output: file, configuration: package_facts,
    install_dir: cmake_dir, install_tag: 'devel')
endforeach
install_data('settings-generate.cmake', install_dir: cmake_dir, install_tag: 'devel')
