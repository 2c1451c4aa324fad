from config.static import fingerprint


def test_any_change_to_a_file_gives_a_new_version(tmp_path):
    sheet = tmp_path / "table.css"
    sheet.write_text("a { color: red }")
    first = fingerprint(tmp_path)
    sheet.write_text("a { color: tan }")
    edited = fingerprint(tmp_path)
    sheet.rename(tmp_path / "phone.css")
    assert len({first, edited, fingerprint(tmp_path)}) == 3
