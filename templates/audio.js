// A click on an error plays it, where its time is known. One clip plays at a time.

document.addEventListener("click", (event) => {
  const error = event.target.closest("[data-time]");
  if (!error) return;
  const player = error.closest(".al").parentElement.querySelector("audio");
  player.currentTime = Number(error.dataset.time);
  player.play().catch(() => {}); // It fails when another click cuts it short.
});

function pauseOthers(event) {
  for (const player of every("audio")) if (player !== event.target) player.pause();
}
document.addEventListener("play", pauseOthers, true);
