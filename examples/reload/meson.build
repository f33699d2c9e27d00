reload_settings = {}
foreach name : ['server', 'footer']
  reload_settings += {name: custom_target(name + '_settings',
    input: name + '.ini',
    output: [name + '_settings.c', name + '_settings.h'],
    command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
  )}
endforeach
executable('server', 'server.c', reload_settings['server'],
  dependencies: [libsettings_dep, threads_dep, dependency('dl')])
shared_module('footer', 'footer.c', reload_settings['footer'], name_prefix: '',
  dependencies: libsettings_dep)
