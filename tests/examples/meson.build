test('examples', python, args: files('test_examples.py'), env: command_env, timeout: 120)
