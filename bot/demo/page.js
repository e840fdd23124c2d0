// Added to the end of the preview's own script. The preview loses the bottom of the channel when a picture
// loads late, which pushes the board's buttons out of sight.
{
  document.title = "Homestretch practice table";
  const timeline = document.getElementById("channel-timeline");
  let following = true;
  let last = { top: 0, height: 0 };
  timeline.addEventListener("scroll", () => {
    const { scrollTop: top, scrollHeight: height, clientHeight } = timeline;
    if (height - top - clientHeight <= 1) following = true;
    else if (top < last.top && height === last.height) following = false; // someone is reading back
    last = { top, height };
  });
  new ResizeObserver(() => {
    if (following) timeline.scrollTop = timeline.scrollHeight;
    last = { top: timeline.scrollTop, height: timeline.scrollHeight };
  }).observe(document.getElementById("channel-message-list"));
}
