package web_test

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/grundy/grundy/internal/game/gametest"
)

// A tab is the page in headless Chromium.
type tab struct {
	server
	ctx context.Context
}

// TestPage shares one browser among its subtests, each of which has a fresh tab.
func TestPage(t *testing.T) {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(gametest.Program(t, "chromium")), chromedp.UserDataDir(t.TempDir()),
		chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(patience),
	}
	for flag := range strings.FieldsSeq("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync hide-scrollbars") {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	browser, _ := chromedp.NewContext(allocator)
	defer chromedp.Cancel(browser) //nolint:errcheck // release kills a browser that does not close
	if err := chromedp.Do(browser, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	address := serve(t).url
	for name, test := range map[string]func(tab){
		"solving": solving, "a fault in a rule": faultInRule, "markup stays text": markupStaysText,
		"a whole game": wholeGame, "stones in rows": stonesInRows, "a shared link": sharedLink,
		"the keyboard": keyboard, "cancelling": cancelling, "every view": everyView,
		"copying": copying, "rules are kept": rulesAreKept, "back": back, "a game is kept": gameIsKept, "a cell": cellDetail,
		"errors name fields": errorsNameFields, "the code's layout": codeLayout, "legal gestures": legalGestures, "a phone": phone,
		"plain words": plainWords, "downloads": downloads, "focus": focus, "boards": boards, "a quotient": misereQuotient,
		"a problem": wholeProblem,
	} {
		t.Run(name, func(t *testing.T) {
			ctx, closeTab := chromedp.NewContext(browser)
			defer closeTab()
			p := tab{server{t, address}, ctx}
			p.act(chromedp.Navigate("about:blank"))
			test(p)
		})
	}
}

func (p tab) act(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithCancel(p.ctx)
	if chromedp.FromContext(p.ctx).Target != nil { // the first action opens the tab, which lives as long as its context
		ctx, cancel = context.WithTimeout(p.ctx, patience)
		defer cancel()
	} else {
		p.Cleanup(cancel)
	}
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// open loads the page afresh with the given names and values in its link.
func (p tab) open(state ...string) {
	p.Helper()
	link := url.Values{}
	for i := 0; i < len(state); i += 2 {
		link.Set(state[i], state[i+1])
	}
	p.act(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url+"#"+link.Encode()))
	p.settle()
}

func (p tab) eval(script string) string {
	p.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		p.Fatal(script, err)
	}
	return text
}

func (p tab) settle() {
	p.Helper()
	eventually(p.T, "the page was at rest", func() bool { return p.eval(`document.querySelector("#panel").ariaBusy`) == "false" })
}

func (p tab) click(selector string) {
	p.Helper()
	p.act(chromedp.Click(chromedp.CSS(selector)))
	p.settle()
}

func (p tab) press(keys string) {
	p.Helper()
	p.act(chromedp.KeyEvent(keys))
	p.settle()
}

// fill types over what a field holds.
func (p tab) fill(selector, text string) {
	p.Helper()
	p.eval(fmt.Sprintf(`(f => { f.focus(); f.select() })(document.querySelector(%q))`, selector))
	p.press(text)
}

// expect checks the text that is visible in the elements that a selector finds.
func (p tab) expect(selector, want string) {
	p.Helper()
	got := p.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent).join("|")`, selector))
	if !strings.Contains(got, want) {
		p.Errorf("%s says %q, want %q", selector, got, want)
	}
}

func (p tab) expectTrue(script string) {
	p.Helper()
	if got := p.eval(script); got != "true" {
		p.Errorf("%s is %s", script, got)
	}
}

func solving(p tab) {
	p.open()
	p.fill("[name=game]", "take:1,3,4")
	p.fill("[name=position]", "4 1")
	p.expect("#verdict", "wins")
	p.expect(".facts dd", "4 → 3 in part 1|3")
	p.expect(".badge", "proved")
	p.expect(".reasons", "2 XOR 1 = 3")
	p.fill("[name=position]", "7e100")
	p.expect("#verdict", "loses")
	p.fill("[name=position]", "x")
	p.expect("#error", "not a number")
	p.expectTrue(`document.querySelector("#verdict") === null`)
}

func faultInRule(p tab) {
	p.open("game", "rules.py", "position", "6")
	p.fill("#rules", "def moves(n):\rtakes = [1, 2]\rreturn [n - t for t in tkes]")
	p.expect("#gutter .at-fault", "3")
	p.expect("#fault", "tkes")
	p.press(strings.Repeat(kb.ArrowLeft, 4) + "a")
	p.expect("#verdict", "loses")
	p.expectTrue(`document.querySelector(".at-fault") === null && document.querySelector("#fault").hidden`)
}

func markupStaysText(p tab) {
	const markup = `<img id=planted src=icon.svg onload=document.title=1><b>bold</b>`
	p.open("game", "rules.star", "position", "3", "rules", "def moves(n):\n    fail('"+markup+"')")
	p.expect("#fault", markup)
	p.expectTrue(`document.querySelector("#planted") === null && document.title === "grundy"`)
	// The policy is a second line of defence: the page cannot take markup at all.
	p.expectTrue(`(() => { try { document.body.innerHTML = "<b>" } catch { return true } })()`)
}

// In take:1..3 the multiples of 4 lose.
func wholeGame(p tab) {
	p.open("game", "take:1..3", "position", "10", "view", "play")
	p.fill("#typed", "take 5\r")
	p.expect("#error", "do not let you take 5 from 10")
	p.click(`.stone[aria-label="Take 1"]`)
	p.expect(".news", "9 → 8")
	p.click("#undo")
	p.click("#hint")
	p.expect(".news", "10 → 8")
	for _, take := range []string{"2", "3", "3"} {
		p.click(`.stone[aria-label="Take ` + take + `"]`)
	}
	p.expect("#turn", "You win")
	p.click("#restart")
	for range 3 {
		p.click(`.stone[aria-label="Take 1"]`)
	}
	p.expect("#turn", "The engine wins")
}

func stonesInRows(p tab) {
	p.open("game", "kayles", "position", "7", "view", "play")
	p.click(".stone:nth-of-type(3)")
	p.click(".stone:nth-of-type(4)")
	p.click(".primary")
	p.expect("#log li:first-child", "7 → 2 + 3 (take 2)")
	p.open("game", "grundys-game", "position", "7", "view", "play")
	p.click(".stone:nth-of-type(3)")
	p.click(".actions button")
	p.expect("#log li:first-child", "7 → 2 + 5")
	p.open("game", "wythoff", "position", "5 7", "view", "play")
	p.click(`.heap:nth-of-type(1) [aria-label="Take 2"]`)
	p.click(`.heap:nth-of-type(2) [aria-label="Take 2"]`)
	p.click(".primary")
	p.expect("#log li:first-child", "5,7 → 3,5")
}

func sharedLink(p tab) {
	p.open("game", "rules.star", "position", "9")
	p.fill("#rules", "def moves(n): return [n - 1, n - 2] # a+b & 100%")
	p.click("[name=misere]")
	p.click("[value=play]")
	p.fill("#typed", "take 2\r")
	p.expect("#log", "9 → 7")
	const seen = `document.querySelector("#result").innerText + document.querySelector("#rules").value`
	link, before := p.eval("location.href"), p.eval(seen)
	p.act(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
	p.settle()
	if after := p.eval(seen); after != before || !strings.Contains(after, "moves last loses") {
		p.Errorf("the link shows\n%s\nin place of\n%s", after, before)
	}
}

func keyboard(p tab) {
	p.open("game", "take:1,3,4", "position", "4")
	p.act(chromedp.Focus(chromedp.CSS("[name=conjecture]")))
	p.press(kb.Tab + strings.Repeat(kb.ArrowRight, 3) + kb.Enter)
	p.press(strings.Repeat(kb.Tab, 3) + strings.Repeat(kb.ArrowDown, 4) + kb.ArrowRight + kb.Enter)
	p.expect("#detail", "Position 4, 1")
	p.expect("#detail .wins", "4 → 3")
	p.expectTrue(`[...document.querySelectorAll(".reached")].map(c => c.value).join() === "0 1,1 1,3 1,4 0"`)
	p.act(chromedp.Focus(chromedp.CSS("[value=play]")))
	p.press(kb.Enter)
	p.press(strings.Repeat(kb.Tab, 4) + kb.Enter)
	p.expect("#turn", "You win")
}

func cancelling(p tab) {
	p.act(chromedp.Navigate(p.url + "#" + url.Values{"game": {"rules.star"}, "rules": {endless}}.Encode()))
	eventually(p.T, "the rule ran", func() bool { return running() == 1 })
	p.click("#cancel")
	p.expect("#error", "Cancelled")
	p.expectTrue(`document.activeElement.id === "retry"`)
	eventually(p.T, "the rule stopped", func() bool { return running() == 0 })
}

func copying(p tab) {
	p.open("game", "take:1,3,4", "view", "code", "lang", "python")
	p.eval(`navigator.clipboard.writeText = async text => { window.copied = text }`)
	p.click("#result .primary")
	p.expect("#source", "def ")
	p.expectTrue(`copied === document.querySelector("#source").textContent`)
	p.click("#share")
	p.expectTrue(`copied === location.href`)
}

// everyView also saves screenshots, if GRUNDY_SCREENSHOTS names a directory.
func everyView(p tab) {
	screens := []struct {
		width  int64
		scheme string
	}{{360, "dark"}, {1280, "light"}, {390, "light"}, {1280, "dark"}}
	if !gametest.Long() {
		screens = screens[:1]
	}
	for _, screen := range screens {
		p.act(chromedp.EmulateViewport(screen.width, 800))
		media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}}}
		if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, media); err != nil {
			p.Fatal(err)
		}
		p.open("game", "take:1,3,4", "position", "10 13")
		for view, want := range map[string]string{
			"solve": "wins", "play": "Your move", "table": "Choose a cell", "grid": "Choose a cell",
			"plot": "Download", "pattern": "period 7", "code": "int main",
		} {
			p.click("#tabs [value=" + view + "]")
			p.expect("#result", want)
			eventually(p.T, "the images were decoded", func() bool { return p.eval(`[...document.images].every(i => i.naturalWidth > 0)`) == "true" })
			p.expectTrue(`document.documentElement.scrollWidth <= innerWidth`)
			p.photograph(fmt.Sprintf("%s-%d-%s", view, screen.width, screen.scheme))
		}
		for name, state := range map[string][]string{
			"cram":       {"game", "cram", "position", "4x5", "view", "play", "first", "engine"},
			"chomp":      {"game", "chomp", "position", "4x7", "view", "play", "first", "engine"},
			"graph":      {"game", "node-kayles", "position", "petersen:5,2", "view", "play"},
			"hackenbush": {"game", "hackenbush", "position", "0-1,1-2,2-0,2-3,3-3,3-4,3-4", "view", "play"},
			"wythoff":    {"game", "wythoff", "position", "7,10", "view", "play"},
			"quotient":   {"game", "0.75", "view", "pattern", "pattern-of", "quotient"},
			"problem":    {"game", "rules.py", "view", "problem", "rules", takeOneOrTwo, "input", "2\n3\n1000000000000"},
		} {
			p.open(state...)
			p.expectTrue(`document.querySelector("#error").hidden && document.documentElement.scrollWidth <= innerWidth`)
			p.photograph(fmt.Sprintf("%s-%d-%s", name, screen.width, screen.scheme))
		}
	}
}

func (p tab) photograph(name string) {
	if dir := os.Getenv("GRUNDY_SCREENSHOTS"); dir != "" {
		image, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name+".png"), image, 0o666)); err != nil {
			p.Fatal(err)
		}
	}
}
