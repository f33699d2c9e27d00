# A project that takes libsettings as a subproject gets the profiler only if it asks.
backends = get_option('backends').disable_auto_if(meson.is_subproject())
libdw_dep = dependency('libdw', required: backends, include_type: 'system')
pcre2_dep = dependency('libpcre2-8', required: backends, include_type: 'system')
# The one way to find a loaded file from a signal handler; glibc has it from 2.35 on.
finds_objects = cc.has_header_symbol('dlfcn.h', '_dl_find_object',
  args: '-D_GNU_SOURCE',
  required: backends,
)
with_backends = libdw_dep.found() and pcre2_dep.found() and finds_objects

subdir('presets')
subdir('registry')

libprofcore_include = include_directories('include')
libprofcore_sources = profcore_registry_sources
libprofcore_deps = [profcore_registry_dep, libsettings_dep, libenv_dep]
libprofcore_args = []
libprofcore_parts = []
profcore_refusal_sources = files('without_backends.c')

if with_backends
  # Each of these folders uses only those before it.
  profcore_core_sources = []
  causal_sources = []
  foreach folder : ['base', 'session', 'symbols', 'causal_records', 'results', 'monitor', 'program']
    subdir(folder)
  endforeach

  # libdw is opened at run time, so only its headers are needed, and pkg-config must not list it.
  libdw_headers_dep = libdw_dep.partial_dependency(compile_args: true, includes: true)
  profcore_headers_dep = declare_dependency(
    include_directories: [libprofcore_include, libsettings_include, libenv_include],
    dependencies: [profcore_registry_dep, jansson_dep, threads_dep],
  )
  profcore_core = static_library('profcore-core', profcore_core_sources,
    dependencies: [profcore_headers_dep, libdw_headers_dep],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
  profcore_runtime_dep = declare_dependency(
    link_with: profcore_core,
    dependencies: [profcore_headers_dep, libdw_headers_dep, profcore_registry_static_dep],
  )

  # A signal handler must not bind a symbol, and threads call into the library until they end.
  profcore_link_args = ['-Wl,-z,now', '-Wl,-z,nodelete']
  # A preloaded library exports only its wrappers: the program may link another libsettings.
  profcore_preload_dep = declare_dependency(
    sources: profcore_preload_sources,
    link_args: profcore_link_args + '-Wl,--exclude-libs,ALL',
    dependencies: profcore_runtime_dep,
  )
  profcore_module_dir = get_option('libdir') / 'profcore'

  # A library that was built with ASan can be preloaded only after ASan's runtime, and only into a
  # program that holds no other copy of it.
  sanitizer_runtime = ''
  unsanitized_args = get_option('b_sanitize') == 'none' ? [] : ['-fno-sanitize=all']
  if get_option('b_sanitize').contains('address')
    runtime_name = cc.get_id() == 'clang' ? 'libclang_rt.asan-@0@.so'.format(host_machine.cpu()) : 'libasan.so'
    sanitizer_runtime = run_command(cc.cmd_array(), '-print-file-name=' + runtime_name,
      check: true).stdout().strip()
  endif

  libm_dep = cc.find_library('m', required: false)
  causal_dep = declare_dependency(
    link_with: static_library('causal', causal_sources,
      dependencies: [profcore_headers_dep, libdw_headers_dep],
      gnu_symbol_visibility: 'hidden',
      pic: true,
    ),
    dependencies: [jansson_dep, libm_dep],
  )
  causal_module = shared_module('profcore-causal', 'program/causal/backend.c', causal_wrappers,
    dependencies: [causal_dep, profcore_preload_dep],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: profcore_module_dir,
  )
  progress_dep = declare_dependency(
    include_directories: libprofcore_include,
    dependencies: [threads_dep, dependency('dl')],
  )

  profcore_preload = shared_module('profcore-preload',
    'program/preloaded_backends.c', 'program/sampling/wait_wrappers.c',
    profcore_gpu_selection_sources, profcore_gpu_preload_sources,
    c_args: profcore_gpu_args,
    dependencies: [profcore_preload_dep, profcore_gpu_deps],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: profcore_module_dir,
  )

  libprofcore_sources += files('program/profcore.c') + profcore_gpu_selection_sources
  libprofcore_deps += [profcore_headers_dep, profcore_gpu_deps]
  libprofcore_args += profcore_gpu_args
  libprofcore_parts += profcore_core.extract_all_objects(recursive: false)
else
  libprofcore_sources += profcore_refusal_sources
  profcore_link_args = []
endif
install_headers('include/libprofcore/gpu.h', subdir: 'libprofcore')

libprofcore_map = meson.current_source_dir() / 'libprofcore.map'
libprofcore = both_libraries('profcore', libprofcore_sources,
  objects: libprofcore_parts,
  include_directories: libprofcore_include,
  c_args: libprofcore_args,
  dependencies: libprofcore_deps,
  gnu_symbol_visibility: 'hidden',
  link_args: profcore_link_args + ('-Wl,--version-script=' + libprofcore_map),
  link_depends: libprofcore_map,
  version: meson.project_version(),
  soversion: '1',
  install: true,
  install_rpath: library_rpath,
)
subdir('include/libprofcore')
libprofcore_dep = declare_dependency(
  link_with: get_option('default_library') == 'static' ? libprofcore.get_static_lib() : libprofcore,
  sources: [public_profcore_settings, profcore_settings[1]],
  include_directories: [libprofcore_include, profcore_registry_include],
  dependencies: libsettings_dep,
)
pkgconfig.generate(libprofcore,
  name: 'libprofcore',
  description: 'The settings of rocprofiler-systems, and a sampling profiler that they drive',
  requires: libsettings,
  variables: {'compat_includedir': '${prefix}' / get_option('includedir') / 'libprofcore/compat'},
  uninstalled_variables: {
    'compat_includedir': meson.current_source_dir() / 'include/libprofcore/compat',
  },
)
meson.override_dependency('libprofcore', libprofcore_dep)
