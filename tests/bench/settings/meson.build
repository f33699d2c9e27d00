# Figures from instrumented code would mean nothing, so such a build only checks that it compiles.
instrumented = get_option('b_sanitize') != 'none'

add_languages('cpp', native: false)
bench_python = find_program('python3')
glib_dep = dependency('glib-2.0', include_type: 'system')
confuse_dep = dependency('libconfuse', include_type: 'system')
econf_dep = dependency('libeconf', include_type: 'system')
gflags_dep = dependency('gflags', include_type: 'system')
abseil_dep = dependency('absl_flags_parse', include_type: 'system')

# A loop of one read takes a cycle or two, depending on where it happens to lie.
aligned = ['-falign-loops=64']
timing = static_library('timing', 'timing.c')
measure = static_library('measure', 'measure.c', c_args: aligned)
programs = []

foreach count : instrumented ? ['200'] : ['200', '2000', '20000']
  name = 'bench' + count
  outputs = []
  foreach ending : [
    '_schema.ini', '_samples.c', '_gflags.inc', '_abseil.inc',
    '.ini', '.json', '.keyfile', '.conf', '.flags',
  ]
    outputs += name + ending
  endforeach
  forms = custom_target(name, input: 'samples.py', output: outputs,
    command: [bench_python, '@INPUT@', count, '@OUTDIR@'])
  generated = custom_target(name + '_settings',
    input: forms[0],
    output: [name + '_settings.c', name + '_settings.h'],
    command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
  )
  samples = static_library(name + '-samples', forms[1], 'sample.c')
  ours = declare_dependency(
    link_with: static_library(name, generated, 'contenders/libsettings.c',
      dependencies: libsettings_dep),
    dependencies: libsettings_dep,
  )

  contenders = {
    'libsettings': ['contenders/libsettings_sized.c', ours],
    'inih': ['contenders/inih.c', inih_dep],
    'jansson': ['contenders/jansson.c', jansson_dep],
    'gkeyfile': ['contenders/gkeyfile.c', glib_dep],
    'libconfuse': ['contenders/libconfuse.c', confuse_dep],
    'getenv': ['contenders/getenv.c', []],
  }
  # Thousands of flags would take minutes to compile.
  if count == '200'
    contenders += {
      'getters': [['contenders/libsettings_getters.c', generated[1]], ours],
      'gflags': [['contenders/gflags.cpp', forms[2]], gflags_dep],
      'abseil': [['contenders/abseil.cpp', forms[3]], abseil_dep],
    }
  endif

  foreach contender, parts : contenders
    program = executable(contender + '-' + count, parts[0],
      c_args: aligned + ['-DSCHEMA_SETTINGS=@0@_settings'.format(name)],
      cpp_args: aligned,
      override_options: ['cpp_std=c++17'],
      link_with: [measure, samples, timing],
      dependencies: [parts[1], threads_dep],
    )
    programs += program
    if count == '200' and contender in ['gkeyfile', 'libconfuse', 'gflags', 'abseil']
      programs += executable('start-' + contender, 'process/peer.c',
        objects: program.extract_all_objects(recursive: false),
        link_with: samples,
        link_language: contender in ['gflags', 'abseil'] ? 'cpp' : 'c',
        dependencies: parts[1],
      )
    endif
  endforeach
endforeach

pools_forms = custom_target('bench_pools',
  input: 'pools.py',
  output: ['pools_schema.ini', 'pools_samples.c'],
  depend_files: 'samples.py',
  command: [bench_python, '-B', '@INPUT@', '@OUTDIR@'],
)
pools_generated = custom_target('bench_pools_settings',
  input: pools_forms[0],
  output: ['pools_settings.c', 'pools_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
pools_samples = static_library('pools-samples', pools_forms[1], 'sample.c')
foreach contender, parts : {
  'libsettings': [[pools_generated, 'contenders/libsettings.c'], libsettings_dep],
  'gkeyfile': [[], glib_dep],
  'libconfuse': [[], confuse_dep],
}
  programs += executable(contender + '-pools', 'groups' / contender + '.c', parts[0],
    c_args: aligned,
    link_with: [measure, pools_samples, timing],
    dependencies: [parts[1], threads_dep],
  )
endforeach

places_forms = custom_target('bench_places',
  input: 'places.py',
  output: ['places_schema.ini', 'places_samples.c'],
  depend_files: 'samples.py',
  command: [bench_python, '-B', '@INPUT@', '@OUTDIR@'],
)
places_generated = custom_target('bench_places_settings',
  input: places_forms[0],
  output: ['places_settings.c', 'places_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
places_samples = static_library('places-samples', places_forms[1], 'sample.c')
foreach contender, parts : {
  'libsettings': [[places_generated, 'contenders/libsettings.c'], libsettings_dep],
  'libeconf': [[], econf_dep],
}
  programs += executable(contender + '-places', 'places' / contender + '.c', parts[0],
    link_with: [measure, places_samples, timing],
    dependencies: [parts[1], threads_dep],
  )
endforeach

# The registry is compiled into the program; libsettings and all below it are shared or static.
registry = static_library('bench-registry', profcore_registry_sources,
  dependencies: [
    profcore_registry_dep.partial_dependency(compile_args: true, includes: true, sources: true),
    libsettings_dep.partial_dependency(includes: true),
    libenv_dep.partial_dependency(includes: true),
  ],
)
shared_deps = [profcore_registry_dep, libsettings_dep, libenv_dep]
programs += [
  executable('launch', 'process/launch.c', link_with: timing),
  executable('start-empty', 'process/empty.c'),
  executable('start-profcore', 'process/profcore.c',
    link_with: registry, dependencies: shared_deps),
  executable('held-profcore', 'process/held.c',
    link_with: [registry, timing], dependencies: shared_deps),
]
places_process = static_library('places-process', 'process/places.c', places_generated,
  dependencies: libsettings_dep.partial_dependency(includes: true))
if instrumented
  subdir_done()
endif

static_deps = [
  dependency('inih', static: true),
  dependency('jansson', static: true),
  pcre2_dep.found() ? dependency('libpcre2-8', static: true) : [],
]
foreach dep : shared_deps
  static_deps += dep.partial_dependency(includes: true, sources: true)
endforeach
# The libraries' own archives would bring their shared dependencies along.
archive = static_library('bench-archive', objects: [
  libsettings.get_static_lib().extract_all_objects(recursive: true),
  libenv.get_static_lib().extract_all_objects(recursive: true),
])

greet_generated = custom_target('bench_greet_settings',
  input: '../../../examples/greet/greet.ini',
  output: ['greet_settings.c', 'greet_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
programs += [
  executable('start-empty-static', 'process/empty.c', link_args: '-static'),
  executable('start-profcore-static', 'process/profcore.c',
    link_with: [registry, archive], dependencies: static_deps, link_args: '-static'),
  executable('start-greet-static', '../../../examples/greet/greet.c', greet_generated,
    link_with: archive, dependencies: static_deps, link_args: '-static'),
  executable('start-places-static', link_whole: places_process,
    link_with: archive, dependencies: static_deps, link_args: '-static'),
]

alias_target('bench-settings', programs, settings_avail)
benchmark('settings', bench_python,
  args: ['-B', files('run.py'), meson.project_build_root()],
  depends: programs + [settings_avail],
  timeout: 300,
  verbose: true,
)
