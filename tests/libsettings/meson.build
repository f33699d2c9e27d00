subdir('writers')
