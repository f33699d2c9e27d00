test('settings-gen', python, args: files('test_settings_gen.py'), env: command_env, suite: 'tools',
  timeout: 180)
