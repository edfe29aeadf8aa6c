export default class InstantAgent {
  id = () => 'agent'
  callApi = async (prompt) => ({ output: prompt.toUpperCase() })
}
