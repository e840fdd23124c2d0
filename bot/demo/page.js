// Added to the end of the preview's own script, whose `ui`, `state`, `selections`, `actions` and `dispatch`
// it uses. page.py puts PRACTICE before it.
document.title = "Homestretch practice table";

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function button(label, className, onclick) {
  return Object.assign(element("button", className, label), { type: "button", onclick });
}

// The toolbar and the welcome.
{
  const bold = (text) => element("strong", "", text);
  const welcome = element(
    "aside",
    "practice-welcome",
    element("p", "", `You are ${PRACTICE.gm}, the GM, and you run as ${PRACTICE.character}. `,
      "Tap ", bold("Join"), " and ", bold("Start"), ", then ", bold("Push"), " or ", bold("Pass"), " each turn."),
    element("p", "practice-small", "The others are on autopilot, but in a team you play each in turn. ",
      bold("GM"), " has obstacles and undo. Nothing here reaches Discord, or is kept."),
  );
  const games = Object.entries(PRACTICE.games).map(([game, name]) =>
    button(name, "practice-game", () => {
      followLatest();
      dispatch("open_lobby", { game });
    }));
  ui.toolbar.prepend(element("strong", "practice-name", "Homestretch"));
  ui.toolbar.append(element("nav", "practice-games", "Start a new", ...games));
  ui.toolbar.after(welcome);
  // It gives its room to the board once the race is on.
  ui.messageList.addEventListener("click", ({ target }) => {
    if (target.closest(".component-button")?.textContent === "Start") welcome.remove();
  });
}

// A tap names its control by id, so that it counts even if the bot has just posted.
{
  const byPosition = actions.dispatch;
  const find = (node, key) =>
    node?.control_key === key ? node
      : Object.values(node ?? {}).reduce((found, child) =>
        found ?? (typeof child === "object" ? find(child, key) : undefined), undefined);
  actions.dispatch = (kind, extra, metadata) => {
    const control = ["click", "select"].includes(kind) && find(state.snapshot.messages, extra.control_key);
    byPosition(kind, control ? { ...extra, custom_id: control.custom_id } : extra, metadata);
  };
}

// The preview keeps a pick for as long as any menu is in that position. A closed menu shows what the bot sent.
{
  const remembering = selections.renderOptions;
  selections.renderOptions = (inForm = false) => {
    const options = remembering(inForm);
    if (inForm) return options;
    const reset = new Set();
    return {
      ...options,
      draftValue: (key) => (state.dropdown?.key === key || reset.has(key) ? options.draftValue(key) : undefined),
      onInit: (key, picks) => {
        reset.add(key);
        options.onReconcileDraft(key, picks);
        options.onInit(key, picks);
      },
    };
  };
}

// An opened menu of members would ask for them again, and drop a pick made meanwhile. It has them all.
{
  const ask = actions.queueQuery;
  actions.queueQuery = (key, ...rest) => /^candidate:(message|modal):/.test(key) || ask(key, ...rest);
}

// The preview keeps a cancelled form open on its server, and meanwhile leaves every menu of members empty.
new MutationObserver(() => {
  if (ui.modal.hidden && state.snapshot?.modal) dispatch("close_form");
}).observe(ui.modal, { attributeFilter: ["hidden"] });

// Private answers can be dismissed.
new MutationObserver(() => {
  for (const note of ui.messageList.querySelectorAll(".message-ephemeral-note:not(:has(button))")) {
    const message = note.closest("article").dataset.messageId;
    note.append(" · ", button("Dismiss", "practice-dismiss", () => dispatch("dismiss", { message })));
  }
}).observe(ui.messageList, { childList: true, subtree: true });

// The preview loses the foot of the channel when a picture loads late, which hides the board's buttons.
let following = true;
function followLatest() {
  following = true;
  ui.timeline.scrollTop = ui.timeline.scrollHeight;
}
{
  let last = { top: 0, height: 0 };
  ui.timeline.addEventListener("scroll", () => {
    const { scrollTop: top, scrollHeight: height, clientHeight } = ui.timeline;
    if (height - top - clientHeight <= 1) following = true;
    else if (top < last.top && height === last.height) following = false; // someone is reading back
    last = { top, height };
  });
  const resized = new ResizeObserver(() => {
    if (following) followLatest();
    last = { top: ui.timeline.scrollTop, height: ui.timeline.scrollHeight };
  });
  resized.observe(ui.messageList);
  resized.observe(ui.timeline);
  ui.viewer.addEventListener("change", followLatest);
}

// Opening a menu draws every message again. Its picture is missing for a moment, so the page would jump,
// which closes the menu. Each message keeps its height until the pictures are back.
{
  const render = renderSnapshot;
  renderSnapshot = (snapshot, ...rest) => {
    const unchanged = snapshot === state.snapshot ? [...ui.messageList.querySelectorAll("article")] : [];
    for (const message of unchanged) message.style.minHeight = `${message.getBoundingClientRect().height}px`;
    render(snapshot, ...rest);
    const pictures = state.renderPendingMedia;
    Promise.allSettled(pictures).then(() => {
      if (pictures !== state.renderPendingMedia) return; // it is being drawn yet again
      for (const message of ui.messageList.children) message.style.minHeight = "";
    });
  };
}

// A ping links to the board by its address on Discord.
ui.messageList.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='https://discord.com/channels/']");
  if (!link) return;
  event.preventDefault();
  ui.messageList.querySelector(`[data-message-id="${link.href.split("/").pop()}"]`)?.scrollIntoView(false);
});
