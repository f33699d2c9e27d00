registry_suites = ['counters', 'defaults', 'gpus', 'periods', 'speedups']
if pcre2_dep.found()
  registry_suites += 'patterns'
endif
foreach name : registry_suites
  test(name,
    executable('test-' + name, name + '.c',
      dependencies: [suite_dep, profcore_registry_static_dep]),
    suite: 'registry',
  )
endforeach

registry_env = command_env
registry_env.set('CHECKS_PATTERNS', pcre2_dep.found().to_string())
foreach name : ['files', 'listing', 'names', 'newer', 'presets', 'readers', 'rules', 'values']
  test(name, python,
    args: files('test_@0@.py'.format(name)),
    env: registry_env,
    depends: settings_avail,
    suite: 'registry',
    timeout: 300,
  )
endforeach
