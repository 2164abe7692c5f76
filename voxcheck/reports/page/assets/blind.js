// Putting the blind rating page to work.

startRating(new RatingStore(block("sample")), block("sample").sheets);
document.addEventListener("keydown", (event) => isTyping(event) || ratingKey(event));
