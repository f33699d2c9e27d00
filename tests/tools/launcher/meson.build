foreach name : ['flags', 'presets']
  test('launcher-' + name, python,
    args: files('test_@0@.py'.format(name)),
    env: command_env,
    depends: [profcore_run, profcore_preload, profcore_causal],
    suite: 'launcher',
    timeout: 300,
  )
endforeach
