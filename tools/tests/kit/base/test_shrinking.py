from computespec.kit.base.shrinking import shrunk_value, smaller_values


def test_only_what_is_needed_is_left():
    value = {"a": [1, 2, {"b": "kept", "c": 3}, 4], "d": {"e": 5}}
    assert shrunk_value(value, lambda less: "kept" in repr(less)) == {"a": [{"b": "kept"}]}


def test_a_member_goes_once_a_later_one_that_needed_it_has():
    def will_do(less):
        return "c" in less and ("a" in less or not less["c"])

    assert shrunk_value({"a": 1, "c": [1]}, will_do) == {"c": []}


def test_it_stops_after_so_many_tries():
    tried = []
    assert shrunk_value(list(range(99)), tried.append, most_tries=5) == list(range(99))
    assert len(tried) == 5


def test_strings_are_cut_only_on_request():
    assert list(smaller_values(["ab"])) == [[]]
    assert list(smaller_values(["ab"], strings=True)) == [[], [""], ["b"], ["a"]]
