package web

import (
	"context"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "save a picture of each page in this `folder`")

// tab is the page, open in Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

// await fails unless a JavaScript condition comes true.
func (t tab) await(condition string) {
	t.Helper()
	if _, err := chromedp.Run(t.ctx, chromedp.Poll[bool](fmt.Sprintf("Boolean(%s)", condition))); err != nil {
		text, _ := chromedp.Run(t.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		t.Fatalf("%s: %v\n%s", condition, err, text)
	}
}

func (t tab) upload(selector, name, content string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	t.do(chromedp.SetUploadFiles(selector, []string{path}))
}

func (t tab) picture(name string) {
	if *screenshots == "" {
		return
	}
	t.do(chromedp.Sleep(300 * time.Millisecond))
	image, err := chromedp.Run(t.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), image, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

const (
	reportText = `(document.getElementById("report").contentDocument?.body?.innerText ?? "")`
	asksFor    = `[...document.querySelectorAll("#column, #units, #concentration, #path-length")].filter(e => e.offsetParent).map(e => e.id).join()`
)

func TestPageInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	server := httptest.NewServer(Handler())
	defer server.Close()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WSURLReadTimeout(time.Minute),
		// Chromium calls its maker's services whatever else is turned off.
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	defer cancel()
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	defer closeBrowser()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()

	for name, scenario := range map[string]func(tab){
		"the example, by keyboard": exampleByKeyboard, "a narrow screen": narrowScreen, "an instrument file": instrumentFile,
		"a bad file": badFile, "markup in names": markupInNames, "a dropped sequence from Notepad": droppedUTF16,
	} {
		t.Run(name, func(t *testing.T) {
			page := tab{t, ctx}
			page.do(chromedp.EmulateViewport(1400, 900), chromedp.Navigate(server.URL))
			scenario(page)
		})
	}
}

func exampleByKeyboard(t tab) {
	t.do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
	t.await(reportText + `.includes("The spectrum agrees")`)
	t.await(`document.getElementById("command").textContent.includes("pleat compare --cd sample.csv")`)
	t.await(`[...document.getElementById("report").contentDocument.querySelectorAll("rect > title")].some(e => e.textContent.startsWith("222, "))`)
	t.picture("example")
	t.do(chromedp.SendKeys("#concentration", kb.Home+"1"))
	t.await(`document.getElementById("results").hidden && document.getElementById("status").textContent.includes("has changed")`)
}

func narrowScreen(t tab) {
	t.do(chromedp.EmulateViewport(360, 740), chromedp.Click("#example"))
	t.await(reportText + `.includes("The spectrum agrees")`)
	t.await(`document.documentElement.scrollWidth <= 360`)
	t.await(`(page => page.scrollWidth <= page.clientWidth)(document.getElementById("report").contentDocument.documentElement)`)
	t.picture("narrow")
}

func instrumentFile(t tab) {
	if os.Getenv("PLEAT_DATA") == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	folder := filepath.Join(os.Getenv("PLEAT_DATA"), "cd", "instrument")
	t.await(asksFor + ` === ""`)
	t.do(chromedp.SetUploadFiles("#cd", []string{filepath.Join(folder, "isa_sample.d01")}), chromedp.SetUploadFiles("#baseline", []string{filepath.Join(folder, "isa_baseline.d01")}))
	t.await(`/isa_sample.d01: ISA.*mdeg.*isa_baseline/.test(document.getElementById("detected").textContent) && ` + asksFor + ` === "concentration,path-length"`)
	t.do(chromedp.SendKeys("#concentration", "1.3 mg/ml"), chromedp.SendKeys("#path-length", "0.1 cm"+kb.Enter))
	t.await(`document.activeElement.id === "path-length" && document.getElementById("path-length-error")?.textContent.includes("mm and cm")`)
	t.picture("slip")
	t.do(chromedp.SendKeys("#path-length", kb.End+kb.Backspace+kb.Backspace+"mm"+kb.Enter))
	t.await(`/Helix\s+0\.4\d/.test(` + reportText + `)`)
	t.picture("instrument")
}

func badFile(t tab) {
	t.upload("#cd", "notes.txt", "Buffer: 10 mM phosphate\n")
	t.await(`document.getElementById("cd-error")?.textContent.includes("notes.txt") && document.getElementById("cd").ariaInvalid`)
	t.upload("#cd", "bare.csv", strings.Replace(example("sample.csv"), " (mdeg)", "", 1))
	t.await(`!document.getElementById("cd-error") && ` + asksFor + ` === "units"`)
}

func markupInNames(t tab) {
	const markup = `<img src=x onerror="top.ran=1">`
	t.upload("#cd", markup+".csv", example("sample.csv"))
	t.await(`document.getElementById("detected").textContent.includes("<img src=x")`)
	t.do(chromedp.SendKeys("#sequence", "><script>top.ran=1</script>\nMKKVLVITDDEELLKELKELLEKEGYEVVTASNG"), chromedp.Click("#analyse"))
	t.await(reportText + `.includes("<img src=x") && ` + reportText + `.includes("<script>")`)
	t.await(`!window.ran && !document.querySelector("img") && !document.getElementById("report").contentDocument.querySelector("img, script")`)
}

func droppedUTF16(t tab) {
	t.await(`(transfer => {
		transfer.items.add(new File([Uint16Array.from("\ufeff>a\r\nMKVLE", c => c.charCodeAt(0))], "a.fasta"));
		return document.getElementById("sequence").dispatchEvent(new DragEvent("drop", {dataTransfer: transfer, bubbles: true}));
	})(new DataTransfer())`)
	t.await(`document.getElementById("sequence").value === ">a\nMKVLE"`)
}
