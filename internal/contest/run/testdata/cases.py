"""Prints JSON that has, for each judge, its small inputs and their outputs: python3 cases.py SEEDS"""
import contextlib
import io
import json
import pathlib
import runpy
import sys

sys.dont_write_bytecode = True
judges = pathlib.Path(__file__).parent / "judges"
sys.path.insert(0, str(judges))


def call(judge, arguments, text=""):
    sys.argv, sys.stdin = [judge.name, *arguments], io.StringIO(text)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(str(judge), run_name="__main__")
    return output.getvalue()


seeds, cases = range(int(sys.argv[1])), {}
for judge in sorted(set(judges.glob("*.py")) - {judges / "lib.py"}):
    inputs = [call(judge, ["gen", "small", str(seed)]) for seed in seeds]
    cases[judge.name] = [{"Input": text, "Output": call(judge, ["solve"], text)} for text in inputs]
print(json.dumps(cases))
