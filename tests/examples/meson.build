test('examples', python, args: files('test_examples.py'), env: command_env, timeout: 120)
test('listeners', python, args: files('test_listeners.py'), env: command_env, timeout: 120)
test('reload', python, args: files('test_reload.py'), env: command_env, timeout: 300)
