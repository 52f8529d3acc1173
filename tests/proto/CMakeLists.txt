kono_test(proto SOURCES codec_test.cpp LIBRARIES kono::proto kono::test_boards)
