package web_test

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These are visits to the page in which nothing may be lost or hidden. TestPage runs them.

func (p tab) choose(selector, value string) {
	p.Helper()
	p.eval(fmt.Sprintf(`(s => { s.value = %q; for (const e of ["input", "change"]) s.dispatchEvent(new Event(e, {bubbles: true})) })(document.querySelector(%q))`, value, selector))
	p.settle()
}

func (p tab) await(script string) {
	p.Helper()
	eventually(p.T, script, func() bool { return p.eval(script) == "true" })
	p.settle()
}

func (p tab) reload() {
	p.Helper()
	p.act(chromedp.Reload())
	p.settle()
}

func (p tab) expectInView(selector string) {
	p.Helper()
	p.expectTrue(fmt.Sprintf(`(r => r.width > 0 && r.top >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)(document.querySelector(%q).getBoundingClientRect())`, selector))
}

func (p tab) expectEnabled(selector, want string) {
	p.Helper()
	if got := p.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.disabled ? "-" : "+").join("")`, selector)); got != want {
		p.Errorf("%s are on and off as %s, want %s", selector, got, want)
	}
}

func rulesAreKept(p tab) {
	const rule = "def moves(n): return [n - 7]"
	p.open("game", "rules.py", "position", "9")
	p.fill("#rules", rule)
	p.choose("#examples", "nim")
	p.reload()
	p.eval(`navigator.clipboard.writeText = async text => { window.copied = text }`)
	p.click("#share")
	p.expectTrue(`copied.includes("game=nim") && !copied.includes("rules=")`)
	p.choose("#examples", "rules.py")
	p.expectTrue(`rules.value === "` + rule + `"`)
	p.eval(`(rules.value += " # new", rules.dispatchEvent(new Event("input", {bubbles: true})))`)
	p.reload()
	p.expectTrue(`rules.value.endsWith(" # new")`)
}

func back(p tab) {
	p.open("game", "nim", "position", "3 4")
	p.click("#tabs [value=table]")
	p.choose("#examples", "kayles")
	p.eval("history.back()")
	p.await(`examples.value === "nim" && document.querySelector(".tiles") !== null`)
	p.eval("history.back()")
	p.await(`document.querySelector("#verdict") !== null`)
	p.expectTrue(`document.querySelector("[name=position]").value === "3 4"`)
}

func gameIsKept(p tab) {
	p.open("game", "take:1..3", "position", "10", "view", "play")
	p.click(`.stone[aria-label="Take 1"]`)
	p.fill("[name=position]", "10 ")
	p.expect("#log", "10 → 9")
	p.choose("[name=first]", "engine")
	p.expect("#log", "10 → 8")
	p.choose("[name=first]", "you")
	p.expect("#log", "10 → 9")

	p.open("game", "take:1..3", "position", "10", "view", "play", "moves", "take 7")
	p.expect("#error", "take 7")
	p.click("#restart")
	p.expect("#turn", "Your move")
}

func cellDetail(p tab) {
	p.open("game", "wythoff", "view", "grid")
	p.click(`.cell[value="11 11"]`)
	p.expect("#detail li:first-child", "11,11 → 0,0  wins")
	p.expectTrue(`document.querySelectorAll(".reached").length === 33`)
	p.open("game", "nim", "view", "table")
	p.click(`.cell[value="30"]`)
	p.expect("#detail li:first-child", "30 → 0  wins")
	p.expectTrue(`document.querySelectorAll(".reached").length === 30`)
	p.open("game", "nim", "view", "table", "table-from", "10^9", "table-to", "10^9+20")
	p.click(`.cell[value="1000000007"]`)
	p.expectTrue(`document.querySelectorAll(".reached").length === 7`)
}

func errorsNameFields(p tab) {
	for want, state := range map[string][]string{
		"“Notation”: ":                  {"game", "take:1 3 4", "position", "7"},
		"“Position”: ":                  {"game", "nim", "position", "x"},
		"“Two heaps up to”: ":           {"view", "grid", "grid-to", "many"},
		"“From” 9 is past “To” 3":       {"view", "table", "table-from", "9", "table-to", "3"},
		"“Words” \"Yes\": expected two": {"view", "code", "words", "Yes"},
		"leave out “Misère”":            {"game", "treblecross", "misere", "1"},
	} {
		p.open(state...)
		p.expect("#error", want)
	}
}

func codeLayout(p tab) {
	p.open("game", "take:1..{k}", "view", "code", "layout", "counted", "case", "n k", "words", "Alice,Bob")
	p.expect("#source", "Alice")
	// An edit is a new question at once, before the pause in the typing.
	p.expectTrue(`(document.querySelector("[name=game]").dispatchEvent(new Event("input", {bubbles: true})), document.querySelector("#result .primary").disabled)`)
	p.settle()
	p.expectEnabled("#result .primary", "+")
	p.open("game", "rules.py", "view", "code", "rules", "def moves(n):\n    takes = [1, 2]\n    return [n - takes[n]]")
	p.expect("#gutter .at-fault", "3")
}

func legalGestures(p tab) {
	p.open("game", "kayles", "position", "10", "view", "play")
	p.click(".stone:nth-of-type(1)")
	p.click(".stone:nth-of-type(5)")
	p.expect(".actions", "not neighbours")
	p.expectEnabled(".actions button", "-")
	p.open("game", "take:1..3", "position", "6", "view", "play")
	p.expectEnabled(".stone", "---+++")
	p.click("#hint")
	p.expectTrue(`[...document.querySelectorAll(".hinted")].map(s => s.ariaLabel).join() === "Take 2,Take 1"`)
	p.open("game", "grundys-game", "position", "6", "view", "play")
	p.expectEnabled(".stone", "-++-++")
	p.expectEnabled(".actions button", "-")
	p.open("game", "laskers-nim", "position", "6", "view", "play")
	p.click(".stone:nth-of-type(5)")
	p.click(".primary")
	p.expect("#log li:first-child", "6 → 4 (take 2)")
	p.open("game", "treblecross", "position", "9", "view", "play")
	p.click(".stone:nth-of-type(4)")
	p.expect("#log li:first-child", "9 → 1 + 3")
	p.open("game", "wythoff", "position", "5,7", "view", "play")
	p.click(`.heap:nth-of-type(1) [aria-label="Take 1"]`)
	p.click(`.heap:nth-of-type(2) [aria-label="Take 2"]`)
	p.expectEnabled(".actions button", "-")
}

func phone(p tab) {
	p.act(chromedp.EmulateViewport(390, 700))
	p.open("game", "nim", "position", "9 40", "view", "play")
	// The second tap comes when the board has been drawn again.
	const tap = `document.querySelector('.stone[aria-label="Take 1"]').dispatchEvent(Object.defineProperty(
		new MouseEvent("click", {bubbles: true, detail: 1, clientX: 50, clientY: 50}), "timeStamp", {value: %d}))`
	for _, time := range []int{1000, 1200} {
		p.eval(fmt.Sprintf(tap, time))
		p.settle()
	}
	p.expectTrue(`document.querySelectorAll("#log li").length === 2`)

	p.open("game", "nim", "position", "0 0 0 0 0 0 3", "view", "play")
	p.click(`.stone[aria-label="Take 3"]`)
	p.expectInView("#turn")
	p.open("game", "take:1,3,4", "view", "table", "table-to", "200")
	p.click(`.cell[value="8"]`)
	p.expectInView("#detail li")
	p.open("game", "wythoff", "view", "plot")
	p.expectTrue(`document.querySelector(".plot").getBoundingClientRect().right <= innerWidth`)
	p.open("game", "wythoff", "position", "7,10", "view", "play")
	p.expect(".heap h4", "Heap 1: 7|Heap 2: 10")

	p.open("game", "rules.py", "position", "6")
	p.fill("#rules", "def moves(n): return [n - 1, n - 2]")
	p.expect("#peek", "loses")
	p.expectInView("#peek")
	p.eval(`(rules.value = ` + strconv.Quote(endless) + `, rules.dispatchEvent(new Event("input", {bubbles: true})))`)
	eventually(p.T, "the progress was shown", func() bool { return p.eval("busy.hidden") == "false" })
	p.expectInView("#cancel")
}

func plainWords(p tab) {
	p.open("game", "fibonacci-nim", "position", "85")
	p.expect(".facts dd", "Take 1")
	p.expect(".reasons .step", "fibonacci-nim at 85")
	p.expectTrue(`(text => text.indexOf("85 = 55 + 21 + 8 + 1") < text.indexOf("The moves"))(document.querySelector(".reasons").textContent)`)
	p.click("#tabs [value=pattern]")
	p.expectTrue(`statement.textContent.startsWith("An opening loses")`)
	p.expectTrue(`[...examples.options].every(option => option.text !== option.value)`)
}

func downloads(p tab) {
	p.open("game", "take:1,3,4", "view", "plot")
	p.eval(`HTMLAnchorElement.prototype.click = function () { window.saved = this.download + " " + this.href.split(";")[0] }`)
	p.click(".hand-over:nth-of-type(1)")
	p.expectTrue(`saved === "take-1-3-4-values.svg data:image/svg+xml"`)
	p.click(".hand-over:nth-of-type(2)")
	p.expectTrue(`saved === "take-1-3-4-values.png data:image/png"`)
}

func focus(p tab) {
	p.open("game", "nim", "position", "9 9", "view", "play", "moves", "take 1 from 1")
	p.act(chromedp.Focus(chromedp.CSS("#undo")))
	p.press(kb.Enter)
	p.expectTrue(`document.activeElement.id === "turn"`)
}

func boards(p tab) {
	p.open("game", "cram", "position", "2x3", "view", "play")
	p.click(".spot[value=b1]")
	p.expectEnabled(".spot", "+++-+-")
	p.click(".spot[value=b2]")
	p.expectTrue(`document.querySelectorAll(".spot.gone").length === 4`)
	p.click("#hint")
	p.expectTrue(`document.querySelectorAll(".spot.hinted").length === 2`)

	p.open("game", "chomp", "position", "3x3", "view", "play")
	p.expectEnabled(".spot", "-++++++++")
	p.click(".spot[value=b2]")
	p.expect("#log li:first-child", "eat b2")

	p.open("game", "node-kayles", "position", "path:3", "view", "play")
	p.click(`.spot[value="1"]`)
	p.expect("#turn", "You win")
	p.open("game", "arc-kayles", "position", "path:4", "view", "play")
	p.eval(`document.querySelectorAll(".edge")[1].dispatchEvent(new MouseEvent("click"))`)
	p.settle()
	p.expect("#turn", "You win")
}

// Plambeck and Siegel give the quotient of 0.75 the order 8.
func misereQuotient(p tab) {
	p.open("game", "0.75", "view", "pattern", "pattern-of", "quotient")
	p.expect("#statement", "order 8")
	p.expect(".badge", "proved")
}

func wholeProblem(p tab) {
	p.open("game", "rules.py", "rules", "def moves(n): return [] # mine", "view", "problem")
	p.click("#result .primary")
	p.expect("#output", "First\nSecond\nSecond\n")
	p.expect("#statement", "the first that is not 1 decides")
	p.expect("#source", "def main():")
	p.photograph("problem-example")
	p.eval("history.back()")
	eventually(p.T, "the rules came back", func() bool { return strings.Contains(p.eval(`document.querySelector("#rules").value`), "mine") })

	p.open("game", "rules.py", "rules", takeOneOrTwo, "view", "problem", "input", "2\n3")
	p.expect("#gutter .at-fault", "5")
	p.expect("#error #output", "False")
	// An input that is too long for a link outlives a change of view.
	p.eval(`(f => { f.value = "30000\n" + "4\n".repeat(30000); f.dispatchEvent(new Event("input", {bubbles: true})) })(document.querySelector("[name=input]"))`)
	p.settle()
	p.click("#tabs [value=solve]")
	p.eval("history.back()")
	eventually(p.T, "the output came back", func() bool {
		return p.eval(`document.querySelector("#result #output")?.textContent.startsWith("True")`) == "true"
	})
	p.expectTrue(`location.href.length < 2000`)
}
