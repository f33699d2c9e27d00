subdir('writers')
subdir('schema')
