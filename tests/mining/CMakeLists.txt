impex_tests(mining impex_miner SQLite::SQLite3)
