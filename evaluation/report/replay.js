
const FRAME_MILLISECONDS = 550;
const LOG_FRAMES = 40;

function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function setUpReplay(root) {
  const find = (selector) => root.querySelector(selector);
  const { map, tiles, units, plan, frames } = JSON.parse(find("script").textContent);
  frames.forEach((frame, step) => {
    frame.tokens = frame.tokens.map((token, place) => token || frames[step - 1].tokens[place]); // 0 is no change
  });
  const showScene = drawBoard(find(".board"), map, tiles, units, plan);
  const used = frames.flatMap((frame) => frame.rows ?? []).join("") + map.join("");
  for (const [symbol, { name, colour }] of Object.entries(tiles)) {
    if (".#".includes(symbol) || !used.includes(symbol)) continue;
    const entry = find(".terrain").appendChild(textElement("span", name));
    entry.prepend(document.createElement("i"));
    entry.firstChild.style.background = colour;
  }
  const slider = find("input"), playButton = find("[data-go=play]"), last = frames.length - 1;
  let step = 0, timer = null;

  function show(wanted) {
    step = Math.max(0, Math.min(wanted, last));
    const frame = frames[step];
    showScene(frame);
    slider.value = step;
    find(".counted").textContent = `${step} of ${last}`;
    find(".headline").textContent = [frame.headline, ...(frame.captions ?? [])].join(" ");
    find(".roster").replaceChildren(...frame.tokens.map((token) => {
      const unit = units[token.unit], line = textElement("li", ` ${[token.status, ...token.tags].join(", ")}`);
      line.prepend(textElement("strong", `${unit.badge} ${unit.name}`, unit.side));
      return line;
    }));
    const log = find(".log"), recent = frames.slice(Math.max(0, step - LOG_FRAMES), step + 1);
    log.replaceChildren(...recent.flatMap((each) => each.events.map((text) => textElement("li", text, each === frame ? "latest" : ""))));
    log.scrollTop = log.scrollHeight;
    if (step === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    playButton.textContent = "Play";
  }

  function play() {
    show(step === last ? 0 : step);
    timer = setInterval(() => show(step + 1), FRAME_MILLISECONDS);
    playButton.textContent = "Pause";
  }

  const goTo = (wanted) => { pause(); show(wanted); };
  const commands = {
    first: () => goTo(0), back: () => goTo(step - 1), next: () => goTo(step + 1), last: () => goTo(last),
    play: () => (timer === null ? play() : pause()),
  };
  for (const button of root.querySelectorAll("button")) button.addEventListener("click", commands[button.dataset.go]);
  slider.max = last;
  slider.addEventListener("input", () => goTo(Number(slider.value)));
  root.addEventListener("keydown", (event) => {
    const command = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" }[event.key];
    if (command && event.target !== slider) {
      event.preventDefault();
      commands[command]();
    }
  });
  show(0);
}

document.querySelectorAll(".replay").forEach(setUpReplay);
