const { applyMiddleware, legacy_createStore: createStore } = require("redux");
const { default: thunk } = require("redux-thunk");

function items(state = [], action) {
  return action.type === "added" ? [...state, action.item] : state;
}

exports.createBasket = () => createStore(items, applyMiddleware(thunk));

exports.addOnce = (item) => (dispatch, getState) => {
  if (!getState().includes(item)) dispatch({ type: "added", item });
};
